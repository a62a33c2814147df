#include "book/database/dates.hpp"

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cstdint>
#include <vector>

#include "book/io/text.hpp"

namespace outflank::database {
namespace {

using Numbers = std::vector<std::int64_t>;

bool is_year(std::int64_t number) {
  return number >= 1800 && number <= 2999;
}

Numbers numbers_in(std::string_view text) {
  Numbers numbers;
  const char* const end = text.data() + text.size();
  for (const char* next = text.data(); (next = std::find_if(next, end, is_digit)) != end;) {
    next = std::from_chars(next, end, numbers.emplace_back()).ptr;
  }
  return numbers;
}

}  // namespace

DateParts parts_of(std::string_view date) {
  constexpr std::int64_t kSecondsTo1980 = 315'532'800;
  Numbers numbers = numbers_in(date);
  const std::int64_t first = numbers.empty() ? 0 : numbers.front();
  if (is_year(first)) {
    // Some programs write an unknown month or day as 0.
    numbers.erase(std::ranges::find(numbers, 0), numbers.end());
    return numbers;
  }
  if (is_year(first / 10'000)) {
    return {first / 10'000, first / 100 % 100, first % 100};
  }
  if (first > kSecondsTo1980 && first < 20 * kSecondsTo1980) {  // Older games of GGS.
    const std::chrono::sys_seconds time{std::chrono::seconds(first)};
    const std::chrono::year_month_day day(std::chrono::floor<std::chrono::days>(time));
    return {static_cast<int>(day.year())};
  }
  const auto year = std::ranges::find_if(numbers, is_year);
  return year == numbers.end() ? Numbers{} : Numbers{*year};
}

std::optional<int> year_of(std::string_view date) {
  const DateParts parts = parts_of(date);
  return parts.empty() ? std::nullopt : std::optional(static_cast<int>(parts.front()));
}

bool dates_agree(const DateParts& first, const DateParts& second) {
  const auto [rest_of_first, rest_of_second] = std::ranges::mismatch(first, second);
  return rest_of_first == first.end() || rest_of_second == second.end();
}

}  // namespace outflank::database
