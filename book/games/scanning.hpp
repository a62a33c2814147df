// Small steps that the readers and writers of several formats share.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "book/io/text.hpp"
#include "engine/rules/bitboard.hpp"

namespace outflank {

constexpr bool is_alphanumeric(char c) {
  return is_letter(c) || is_digit(c);
}

// The characters at the front of `text` for which `belongs` is true.
template <class Predicate>
std::string_view leading(std::string_view text, Predicate belongs) {
  return {text.begin(), std::ranges::find_if_not(text, belongs)};
}

// Whether the name of a square, in either case, begins at `at`.
constexpr bool is_square_at(std::string_view text, std::size_t at) {
  return at + 1 < text.size() && text[at + 1] >= '1' && text[at + 1] <= '8' &&
         to_lower(text[at]) >= 'a' && to_lower(text[at]) <= 'h';
}

constexpr Move square_at(std::string_view text, std::size_t at) {
  return (text[at + 1] - '1') * 8 + (to_lower(text[at]) - 'a');
}

// Printable text, with a backslash before each backslash and before the mark that would close it.
inline std::string backslashed(std::string_view text, char closing_mark) {
  std::string escaped;
  for (const char c : printable(text)) {
    escaped.append(c == closing_mark || c == '\\' ? "\\" : "") += c;
  }
  return escaped;
}

}  // namespace outflank
