// The lines of a book that are worth learning.
#pragma once

#include <functional>
#include <optional>

#include "book/opening/book.hpp"
#include "engine/rules/game.hpp"

namespace outflank {

struct Repertoire {
  double margin = 0;  // How far below the best each move may be, in discs.
  std::optional<Color>
      side{};                // If set, the margin binds only this side; the other plays anything.
  int plies = kSquareCount;  // No line is longer.
};

// Calls `visit` for each line from the end of `game`, best first. Of mirror images it takes one,
// and a line that transposes into an earlier one goes on by the best moves alone.
void for_each_line(const Book& book, Game game, const Repertoire& repertoire,
                   const std::function<void(const Game&)>& visit);

// The last name on the way through a game, or empty.
std::string_view opening_name(const Book& book, const Game& game);

}  // namespace outflank
