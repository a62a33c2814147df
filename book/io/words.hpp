// Taking command lines apart, and putting users' text safely into replies.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace outflank::words {

std::vector<std::string_view> split(std::string_view text);  // At blanks.

// The first word, and the rest without its surrounding blanks.
std::pair<std::string_view, std::string_view> first_and_rest(std::string_view text);

// One line of printable ASCII: other bytes become \xNN, and what is past `limit` becomes "...".
std::string ascii(std::string_view text, std::size_t limit);
std::string quote(std::string_view text);  // A short ascii() in quotes, for error messages.

// These throw Error kBadValue, naming `what` and the range.
std::int64_t integer(std::string_view text, std::string_view what, std::int64_t low,
                     std::int64_t high);
double number(std::string_view text, std::string_view what, double low, double high);

}  // namespace outflank::words
