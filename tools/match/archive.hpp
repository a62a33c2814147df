// A match's folder. games.ggf is the only record of progress, so nothing can disagree with it.
#pragma once

#include <filesystem>

#include "book/io/line_file.hpp"
#include "tools/match/settings.hpp"
#include "tools/match/standings.hpp"

namespace outflank::match {

// The built-in openings have grown, and a folder that began with fewer keeps to those.
Openings openings_for_folder(const MatchConfig& config);

std::filesystem::path log_path(const MatchConfig& config, std::size_t engine);

// Its calls throw Error. One thread at a time may call it.
class Archive {
 public:
  // Makes or opens the folder, keeps other runners out of it, and adds its games to `standings`.
  // A folder without games takes any settings, so that a mistyped command can be corrected.
  Archive(const MatchConfig& config, const Settings& settings, EngineFiles& files,
          Standings& standings);

  void save_checksums(Checksums checksums) { save({saved_.settings, std::move(checksums)}); }
  void append(const PlayedGame& game) { games_.append(to_ggf_line(game)); }

 private:
  void recount(const MatchConfig& config, Standings& standings);
  void save(SettingsFile content);

  const std::filesystem::path settings_path_;
  LineFile games_;
  SettingsFile saved_;
};

}  // namespace outflank::match
