// Rates one engine: it plays pairs of games, each against a rung near the rating so far.
#pragma once

#include <cstdint>

#include "engine/rules/stop.hpp"
#include "tools/match/config.hpp"
#include "tools/match/rating/scorecard.hpp"

namespace outflank::match {

inline constexpr std::uint64_t kMaxRatingGames = 20'000;  // No built-in opening has to repeat.

struct RatingRun {
  Scorecard scorecard;
  std::uint64_t forfeits = 0;
  bool finished = false;  // Not stopped early.
};

// The config has one engine, and its folder may be left empty. Otherwise it is as run_match().
RatingRun rate_engine(const MatchConfig& config, const StopToken& stop);

}  // namespace outflank::match
