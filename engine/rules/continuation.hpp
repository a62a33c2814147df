// Telling a game that has gone on from another game.
#pragma once

#include <algorithm>

#include "engine/rules/game.hpp"

namespace outflank {

// Whether `game` has the start and all the moves of `earlier`, and at least one move more.
inline bool continues(const Game& game, const Game& earlier) {
  return game.start() == earlier.start() && game.moves().size() > earlier.moves().size() &&
         std::equal(earlier.moves().begin(), earlier.moves().end(), game.moves().begin());
}

}  // namespace outflank
