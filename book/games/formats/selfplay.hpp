// Self-play games and the files that hold them.
#pragma once

#include <filesystem>
#include <vector>

#include "engine/rules/board.hpp"

namespace outflank::train {

struct Ply {
  Move move;              // Passes are plies too.
  int score = 0;          // Of the position before the move, for its mover, in 32nds of a disc.
  bool searched = false;  // False in the random opening, which has no scores.
  bool solved = false;    // The score is exact.
  bool best = false;      // The move is the one that the score is for.
};

using SelfPlayGame = std::vector<Ply>;  // From the standard start to the end.

void write_games(const std::filesystem::path& path, const std::vector<SelfPlayGame>& games);

// Throws Error, naming the file, if it is damaged.
std::vector<SelfPlayGame> read_games(const std::filesystem::path& path);

}  // namespace outflank::train
