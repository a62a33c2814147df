// Seeded games for the tests of books and formats.
#pragma once

#include <random>

#include "engine/rules/game.hpp"

namespace outflank {

// Up to `moves` moves, passes not counted. It never ends with a pass.
inline Game random_game(std::mt19937_64& random, int moves, const Position& start = {}) {
  Game game(start);
  for (; moves > 0 && !game.position().board.is_over(); --moves) {
    if (game.position().board.must_pass()) {
      game.play(kPass);
    }
    Bitboard legal = game.position().board.legal_moves();
    for (auto skipped = random() % count(legal); skipped > 0; --skipped) {
      legal &= legal - 1;
    }
    game.play(first_square(legal));
  }
  return game;
}

}  // namespace outflank
