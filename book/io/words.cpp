#include "book/io/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <limits>

#include "book/io/text.hpp"
#include "engine/rules/error.hpp"

namespace outflank::words {
namespace {

constexpr std::size_t kMaxQuotedBytes = 40;

template <class Number>
Number parse_in_range(std::string_view text, std::string_view what, std::string_view kind,
                      Number low, Number high) {
  std::string_view digits = trim(text);
  if (digits.starts_with('+')) {
    digits.remove_prefix(1);
  }
  Number value{};
  const char* end = digits.data() + digits.size();
  const auto [stop, failure] = std::from_chars(digits.data(), end, value);
  if (failure == std::errc{} && stop == end && value >= low && value <= high) {
    return value;
  }
  // The bounds of a type say nothing to a user.
  constexpr Number kHuge = std::numeric_limits<int>::max();
  const std::string range = high < kHuge   ? fmt::format(" from {} to {}", low, high)
                            : low > -kHuge ? fmt::format(" of at least {}", low)
                                           : "";
  throw Error(ErrorCode::kBadValue,
              fmt::format("{} must be {}{}, not {}", what, kind, range, quote(text)));
}

}  // namespace

std::pair<std::string_view, std::string_view> first_and_rest(std::string_view text) {
  text = trim(text);
  const std::size_t end = std::ranges::find_if(text, is_blank) - text.begin();
  return {text.substr(0, end), trim(text.substr(end))};
}

std::vector<std::string_view> split(std::string_view text) {
  std::vector<std::string_view> all;
  for (auto next = first_and_rest(text); !next.first.empty(); next = first_and_rest(next.second)) {
    all.push_back(next.first);
  }
  return all;
}

std::string ascii(std::string_view text, std::size_t limit) {
  std::string safe;
  for (const char c : text.substr(0, limit)) {
    if (c >= ' ' && c <= '~') {
      safe += c;
    } else {
      safe += fmt::format("\\x{:02x}", static_cast<unsigned char>(c));
    }
  }
  return text.size() > limit ? safe + "..." : safe;
}

std::string quote(std::string_view text) {
  return "'" + ascii(text, kMaxQuotedBytes) + "'";
}

std::int64_t integer(std::string_view text, std::string_view what, std::int64_t low,
                     std::int64_t high) {
  return parse_in_range(text, what, "a whole number", low, high);
}

double number(std::string_view text, std::string_view what, double low, double high) {
  return parse_in_range(text, what, "a number", low, high);
}

}  // namespace outflank::words
