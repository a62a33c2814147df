#include "book/io/json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "book/io/text.hpp"

namespace outflank {

std::string json_line(const Json& value) {
  std::string dumped = value.dump(-1, ' ', false, Json::error_handler_t::replace);
  if (std::ranges::all_of(dumped, [](unsigned char c) { return c < 0x7f; })) {
    return dumped;
  }
  // JSON allows some characters that steer a terminal, or that readers take for the end of a line.
  std::string line;
  line.reserve(dumped.size());
  for (std::string_view rest = dumped; !rest.empty();) {
    const char32_t character = take_character(rest);
    if (is_control_character(character)) {
      line += fmt::format("\\u{:04x}", static_cast<unsigned>(character));
    } else {
      append_utf8(line, character);
    }
  }
  return line;
}

Json json_number(double number, int decimals) {
  constexpr double kLargestExactInteger = 0x1p53;
  const double scale = std::pow(10.0, decimals);
  const double rounded = std::round(number * scale) / scale;
  const bool is_whole = rounded == std::trunc(rounded) && std::abs(rounded) < kLargestExactInteger;
  return is_whole ? Json(static_cast<std::int64_t>(rounded)) : Json(rounded);
}

}  // namespace outflank
