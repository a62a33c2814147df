// Dates, which every source of games writes in its own way.
#pragma once

#include <optional>
#include <string_view>

namespace outflank::database {

inline constexpr int kLastYear = 9999;

std::optional<int> year_of(std::string_view date);

// Whether both can be the date of one game. "2024" and "2024.05.01" can, and so can any and none.
bool dates_agree(std::string_view first, std::string_view second);

}  // namespace outflank::database
