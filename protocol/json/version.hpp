// What the program calls itself.
#pragma once

#include <string_view>

namespace outflank {

inline constexpr std::string_view kEngineName = "Outflank";

std::string_view version();  // Such as "1.2.3". A zero byte follows it.

}  // namespace outflank
