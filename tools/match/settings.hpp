// match.json: the settings that a folder's games were played with.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "tools/match/config.hpp"
#include "tools/match/openings.hpp"

namespace outflank::match {

// Everything that decides the games, by the name that a user knows it by. What is not set is left
// out, so a setting that a later version adds does not disturb the folders of this one.
using Settings = std::map<std::string, std::string>;

Settings settings_of(const MatchConfig& config, const Openings& openings);

// These throw InputError.
Settings read_settings(const std::filesystem::path& file);
void write_settings(const std::filesystem::path& file, const Settings& settings);
void require_same_settings(Settings saved, Settings wanted, const MatchConfig& config);

}  // namespace outflank::match
