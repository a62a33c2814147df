// Small operations on UTF-8 text that came from a user.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace outflank {

// The longest command, request or HTTP body that is read.
inline constexpr std::size_t kMaxLineBytes = std::size_t{64} << 10;

// For ASCII only, whatever the locale.
constexpr bool is_blank(char c) {
  return c == ' ' || (c >= '\t' && c <= '\r');
}
constexpr bool is_digit(char c) {
  return c >= '0' && c <= '9';
}
constexpr char to_lower(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}
constexpr bool is_letter(char c) {
  return to_lower(c) >= 'a' && to_lower(c) <= 'z';
}

std::string_view trim(std::string_view text);
// Removes the text up to the next `separator`, and the separator.
std::string_view take_field(std::string_view& text, char separator);
std::vector<std::string_view> split_words(std::string_view text);  // At blanks.
// The rest comes without its surrounding blanks.
std::pair<std::string_view, std::string_view> first_word_and_rest(std::string_view text);

inline bool starts_comment(std::string_view text) {
  return text.starts_with('#') || text.starts_with('%') || text.starts_with("//");
}

std::string lower_case(std::string_view text);
std::string upper_case(std::string_view text);

// The whole text as a finite number, with an optional sign and a decimal point or comma.
std::optional<double> parse_decimal(std::string_view text);
// These throw Error kBadValue, which names `what` and the range. They take no comma, since in a
// setting it may as well group thousands.
std::int64_t require_integer(std::string_view text, std::string_view what, std::int64_t low,
                             std::int64_t high);
double require_number(std::string_view text, std::string_view what, double low, double high);
// With at most so many decimals, from 1 to 6, and no trailing zeros: "6", "-22.87".
std::string decimal_text(double number, int decimals = 2);
// To the microsecond, since fast games are made of moves shorter than a hundredth.
inline std::string seconds_text(double seconds) {
  return decimal_text(seconds, 6);
}

// Removes the first character from `bytes`, which must not be empty. A byte that is not part of
// valid UTF-8, as in some file names, gives U+FFFD.
char32_t take_character(std::string_view& bytes);
void append_utf8(std::string& text, char32_t character);

bool is_control_character(char32_t c);  // Also those that end or reorder a line.
// Valid UTF-8 on one line: control characters, which could steer a terminal, become blanks.
// The characters past `most` become "...".
std::string printable(std::string_view text, std::size_t most = std::string_view::npos);
// Printable, cut short and in quotation marks, for a message.
std::string excerpt(std::string_view text);
// Undoes what word processors, web pages and East Asian keyboards do to blanks, dashes,
// quotation marks, letters and digits.
std::string plain_typography(std::string_view text);
// The message of a JSON library exception, printable and without its identifier.
std::string json_error_cause(std::string_view what);

}  // namespace outflank
