// Dates, which every source of games writes in its own way.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace outflank::database {

inline constexpr int kLastYear = 9999;

// The year, then as much of month, day and time as is certain.
using DateParts = std::vector<std::int64_t>;

DateParts parts_of(std::string_view date);
std::optional<int> year_of(std::string_view date);

// Whether both can be the date of one game. "2024" and "2024.05.01" can, and so can any and none.
bool dates_agree(const DateParts& first, const DateParts& second);

}  // namespace outflank::database
