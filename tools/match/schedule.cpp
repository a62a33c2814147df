#include "tools/match/schedule.hpp"

#include <fmt/format.h>

#include "engine/rules/error.hpp"

namespace outflank::match {

Schedule::Schedule(const MatchConfig& config) {
  const std::size_t hosts = config.gauntlet ? 1 : config.engines.size();
  for (std::size_t first = 0; first < hosts; ++first) {
    for (std::size_t second = first + 1; second < config.engines.size(); ++second) {
      pairings_.push_back({first, second});
    }
  }
  size_ = config.games * pairings_.size();
  if (size_ > kMaxMatchGames) {
    throw Error(ErrorCode::kTooLarge, fmt::format("the match would have {} games; the limit is {}",
                                                  size_, kMaxMatchGames));
  }
}

ScheduledGame Schedule::operator[](std::uint64_t index) const {
  const std::uint64_t pairing_count = pairings_.size();
  const std::uint64_t meeting = index / pairing_count;
  const std::size_t pairing = index % pairing_count;
  const auto [first, second] = pairings_[pairing];
  if (meeting % 2 == 0) {
    return {pairing, meeting / 2, true, {first, second}, index + pairing_count};
  }
  return {pairing, meeting / 2, false, {second, first}, index - pairing_count};
}

}  // namespace outflank::match
