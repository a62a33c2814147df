#include "book/io/text.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>

#include "engine/rules/error.hpp"

namespace outflank {
namespace {

constexpr std::size_t kExcerptCharacters = 40;

constexpr char32_t kReplacementCharacter = 0xfffd;

char32_t plain_character(char32_t c) {
  if (c >= 0xff01 && c <= 0xff5e) {  // Full-width ASCII.
    return c - 0xff01 + '!';
  }
  if (c == 0xa0 || (c >= 0x2000 && c <= 0x200d) || c == 0x2028 || c == 0x202f || c == 0x2060 ||
      c == 0x3000 || c == 0x3001 || c == 0xfeff || c == U'→') {
    return ' ';
  }
  if ((c >= 0x2010 && c <= 0x2015) || c == U'−') {
    return '-';
  }
  return c >= 0x2018 && c <= 0x201f ? '"' : c;
}

template <class Number>
std::optional<Number> parse_digits(std::string_view digits) {
  if (digits.starts_with('+') && !digits.starts_with("+-")) {
    digits.remove_prefix(1);
  }
  Number number{};
  const char* const end = digits.data() + digits.size();
  const auto [stop, failure] = [&] {
    if constexpr (std::is_floating_point_v<Number>) {
      return fast_float::from_chars(digits.data(), end, number);  // libc++ reads only integers.
    } else {
      return std::from_chars(digits.data(), end, number);
    }
  }();
  if (failure != std::errc{} || stop != end || !std::isfinite(number)) {
    return std::nullopt;
  }
  return number;
}

template <class Number>
Number require_in_range(std::string_view text, std::string_view what, std::string_view kind,
                        Number low, Number high) {
  const std::optional<Number> number = parse_digits<Number>(trim(text));
  if (number && *number >= low && *number <= high) {
    return *number;
  }
  // The bounds of a type say nothing to a user.
  constexpr Number kHuge = std::numeric_limits<int>::max();
  const std::string range = high < kHuge   ? fmt::format(" from {} to {}", low, high)
                            : low > -kHuge ? fmt::format(" of at least {}", low)
                                           : "";
  throw Error(ErrorCode::kBadValue,
              fmt::format("{} must be {}{}, not {}", what, kind, range, excerpt(text)));
}

}  // namespace

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) {
    text.remove_prefix(1);
  }
  while (!text.empty() && is_blank(text.back())) {
    text.remove_suffix(1);
  }
  return text;
}

std::string_view take_field(std::string_view& text, char separator) {
  const std::string_view field = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(field.size() + 1, text.size()));
  return field;
}

std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  for (auto next = first_word_and_rest(text); !next.first.empty();
       next = first_word_and_rest(next.second)) {
    words.push_back(next.first);
  }
  return words;
}

std::pair<std::string_view, std::string_view> first_word_and_rest(std::string_view text) {
  text = trim(text);
  const std::size_t end = std::ranges::find_if(text, is_blank) - text.begin();
  return {text.substr(0, end), trim(text.substr(end))};
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), to_lower);
  return lower;
}

std::string upper_case(std::string_view text) {
  std::string upper(text);
  for (char& c : upper) {
    c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  }
  return upper;
}

std::optional<double> parse_decimal(std::string_view text) {
  std::string digits = plain_typography(trim(text));
  std::ranges::replace(digits, ',', '.');
  return parse_digits<double>(digits);
}

std::int64_t require_integer(std::string_view text, std::string_view what, std::int64_t low,
                             std::int64_t high) {
  return require_in_range(text, what, "a whole number", low, high);
}

double require_number(std::string_view text, std::string_view what, double low, double high) {
  return require_in_range(text, what, "a number", low, high);
}

std::string decimal_text(double number, int decimals) {
  std::array<char, 320> digits{};  // Room for the largest double.
  std::string text(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(),
                                                number, std::chars_format::fixed, decimals)
                                      .ptr);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) {
    text.pop_back();
  }
  return text == "-0" ? "0" : text;
}

char32_t take_character(std::string_view& bytes) {
  const auto lead = static_cast<unsigned char>(bytes.front());
  const std::size_t length = std::countl_one(lead);
  if (length >= 2 && length <= 4 && length <= bytes.size()) {
    constexpr std::array<char32_t, 5> kLeast{0, 0, 0x80, 0x800, 0x10000};
    char32_t character = lead & (0x7f >> length);
    bool valid = true;
    for (const char byte : bytes.substr(1, length - 1)) {
      valid = valid && (byte & 0xc0) == 0x80;
      character = character << 6 | (byte & 0x3f);
    }
    if (valid && character >= kLeast[length] && character <= 0x10ffff &&
        (character < 0xd800 || character > 0xdfff)) {
      bytes.remove_prefix(length);
      return character;
    }
  }
  bytes.remove_prefix(1);
  return lead < 0x80 ? lead : kReplacementCharacter;
}

void append_utf8(std::string& text, char32_t character) {
  if (character < 0x80) {
    text += static_cast<char>(character);
    return;
  }
  if (character > 0x10ffff || (character >= 0xd800 && character <= 0xdfff)) {
    character = kReplacementCharacter;
  }
  const int trailing = character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
  text += static_cast<char>(0xff80 >> trailing | character >> (6 * trailing));
  for (int index = trailing - 1; index >= 0; --index) {
    text += static_cast<char>(0x80 | (character >> (6 * index) & 0x3f));
  }
}

bool is_control_character(char32_t c) {
  const bool reorders_text = (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
  return c < 0x20 || (c >= 0x7f && c < 0xa0) || reorders_text;
}

std::string printable(std::string_view text, std::size_t most) {
  std::string safe;
  for (; !text.empty() && most > 0; --most) {
    const char32_t character = take_character(text);
    append_utf8(safe, is_control_character(character) ? U' ' : character);
  }
  return text.empty() ? safe : safe + "...";
}

std::string excerpt(std::string_view text) {
  return '"' + printable(text, kExcerptCharacters) + '"';
}

std::string plain_typography(std::string_view text) {
  if (std::ranges::all_of(text, [](char c) { return (c & 0x80) == 0; })) {
    return std::string(text);
  }
  std::string plain;
  while (!text.empty()) {
    append_utf8(plain, plain_character(take_character(text)));
  }
  return plain;
}

std::string json_error_cause(std::string_view what) {
  constexpr std::size_t kLongestCause = 200;  // It quotes the token, which can be huge.
  return printable(what.substr(what.find(' ') + 1, kLongestCause));
}

}  // namespace outflank
