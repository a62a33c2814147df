// Self-play games and the files that hold them.
#pragma once

#include <filesystem>
#include <vector>

#include "engine/kernel/score.hpp"

namespace outflank::train {

struct Ply {
  Move move;                // Passes are plies too.
  kernel::Score score = 0;  // Of the position before the move.
  bool searched = false;    // False in the random opening, which has no scores.
  bool solved = false;      // The score is exact.
  bool best = false;        // The move is the one that the score is for.
};

using PlayedGame = std::vector<Ply>;  // From the standard start to the end.

void write_games(const std::filesystem::path& path, const std::vector<PlayedGame>& games);

// Throws InputError, naming the file, if it is damaged.
std::vector<PlayedGame> read_games(const std::filesystem::path& path);

}  // namespace outflank::train
