// A match's folder. games.ggf is the only record of progress, so nothing can disagree with it.
#pragma once

#include <filesystem>
#include <functional>

#include "book/io/line_file.hpp"
#include "tools/match/played_game.hpp"
#include "tools/match/settings.hpp"

namespace outflank::match {

// Nothing if the folder has no games. Throws Error.
std::optional<Settings> settings_of_saved_games(const std::filesystem::path& folder);

// Names the engines, and takes over what the folder's games have settled. Throws Error.
void fit_to_folder(MatchConfig& config);

// The built-in openings have grown, and a folder that began with fewer keeps to those.
Openings openings_for_folder(const MatchConfig& config);

std::filesystem::path log_path(const MatchConfig& config, std::size_t engine);

// Takes a saved game, each only once. It throws Error if the game does not belong in the folder.
using Recount = std::function<void(const PlayedGame&)>;

// Changes nothing, so a match may be running in the folder. Throws Error.
void read_saved_games(const std::filesystem::path& folder, const Recount& recount);

// Its calls throw Error. One thread at a time may call it.
class Archive {
 public:
  // Makes or opens the folder, keeps other runners out of it, and recounts its games.
  // A folder without games takes any settings, so that a mistyped command can be corrected.
  Archive(const MatchConfig& config, const Settings& settings, EngineFiles& files,
          const Recount& recount);

  // The engines from this one on are new to the folder.
  std::size_t first_new_engine() const { return first_new_engine_; }

  // Call it once the engines have started. Only then does an added engine belong to the folder.
  void save_checksums(Checksums checksums) { save({settings_, std::move(checksums)}); }
  void append(const PlayedGame& game) { games_.append(to_ggf_line(game)); }

 private:
  void save(SettingsFile content);

  const std::filesystem::path settings_path_;
  const Settings settings_;
  LineFile games_;
  SettingsFile saved_;
  std::size_t first_new_engine_ = 0;
};

}  // namespace outflank::match
