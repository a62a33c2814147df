// The console's `save` and `load`. Both throw Error.
#pragma once

#include <filesystem>

#include "engine/rules/game.hpp"

namespace outflank::edax {

// In the format that the extension names. It replaces nothing but one game in that format.
void save_game(const Game& game, const std::filesystem::path& file);

Game load_game(const std::filesystem::path& file);  // The first game, in any format.

}  // namespace outflank::edax
