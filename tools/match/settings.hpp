// match.json: the settings that a folder's games were played with.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "tools/match/config.hpp"
#include "tools/match/engine_files.hpp"
#include "tools/match/openings.hpp"

namespace outflank::match {

// Everything that decides the games, by the name that a user knows it by. What is not set is left
// out, so a setting that a later version adds does not disturb the folders of this one.
using Settings = std::map<std::string, std::string>;

// Only the folders of `outflank rate` have this setting. Its value is a ladder_text().
inline constexpr const char* kLadderSetting = "the ladder";

std::string openings_setting(const Openings& openings);
Settings settings_of(const MatchConfig& config, const Openings& openings);

// Only what a schedule and a report need: the engines have nothing but names. Throws Error.
MatchConfig outline_of(const Settings& settings);

// Gives the config what the games already played have settled: the default names, which differ
// between releases, and the order of the games.
void adopt_history(MatchConfig& config, const Settings& saved);

std::filesystem::path settings_path(const std::filesystem::path& folder);

struct SettingsFile {
  Settings settings{};
  std::optional<Checksums> checksums{};  // Release 1.0 stored none.

  bool operator==(const SettingsFile&) const = default;
};

// These throw Error.
SettingsFile read_settings(const std::filesystem::path& file);
void write_settings(const std::filesystem::path& file, const SettingsFile& content);
void require_same_settings(const Settings& saved, const Settings& wanted,
                           const MatchConfig& config);

}  // namespace outflank::match
