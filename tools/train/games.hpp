// Finding the files of self-play games.
#pragma once

#include <filesystem>
#include <vector>

#include "book/formats/selfplay.hpp"

namespace outflank::train {

// The game files in these folders and below, in a fixed order. Throws InputError if there is none.
std::vector<std::filesystem::path> find_game_files(
    const std::vector<std::filesystem::path>& folders);

}  // namespace outflank::train
