// Writing JSON. Members keep the order in which they were added.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace outflank {

using Json = nlohmann::ordered_json;

// One line of valid UTF-8, without its end, whatever bytes the strings hold.
std::string json_line(const Json& value);

// Rounded to so many decimals. A whole number is written as an integer: 6, not 6.0.
Json json_number(double number, int decimals = 2);

}  // namespace outflank
