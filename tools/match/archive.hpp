// A match's folder. games.ggf is the only record of progress, so nothing can disagree with it.
#pragma once

#include <filesystem>

#include "book/io/line_file.hpp"
#include "tools/match/settings.hpp"
#include "tools/match/standings.hpp"

namespace outflank::match {

// Its calls throw InputError. One thread at a time may call it.
class Archive {
 public:
  // Makes or opens the folder, keeps other runners out of it, and adds its games to `standings`.
  // A folder without games takes any settings, so that a mistyped command can be corrected.
  Archive(const MatchConfig& config, const Settings& settings, Standings& standings);

  void append(const PlayedGame& game);  // Whole or not at all.

 private:
  void recount(const MatchConfig& config, Standings& standings);

  LineFile games_;
};

}  // namespace outflank::match
