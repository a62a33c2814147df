// Plays a match, or what is left of it, several games at a time.
#pragma once

#include "engine/rules/stop.hpp"
#include "tools/match/config.hpp"
#include "tools/match/standings.hpp"

namespace outflank::match {

// On a stop, the games under way are dropped, to be played again by the next run. Notices and the
// progress bar go to stderr. Throws Error, and every game that ended before is saved.
Standings run_match(const MatchConfig& config, const StopToken& stop);

struct SavedMatch {
  MatchConfig config;  // Only what a report needs.
  Standings standings;
};

SavedMatch read_match(const std::filesystem::path& folder);  // Starts no engine. Throws Error.

}  // namespace outflank::match
