// What a move to each square has lately done to the evaluation, elsewhere in the tree.
//
// Most of a board is the same from one node to the next, and so is the worth of most moves. So this
// tells which moves to evaluate first.
#pragma once

#include <array>
#include <climits>

#include "engine/kernel/score.hpp"

namespace outflank::kernel {

class History {
 public:
  // Out of at least one move.
  Move take_best(Bitboard& moves) const {
    int best = INT_MIN;
    for (const Move move : Squares(moves)) {
      best = std::max(best, changes_[move] * kSquareCount + move);
    }
    const Move taken = best & (kSquareCount - 1);
    moves ^= bit(taken);
    return taken;
  }

  // The newest change counts as much as all earlier ones together.
  void learn(Move move, Score change) { changes_[move] = (changes_[move] + change) >> 1; }

 private:
  std::array<Score, kSquareCount> changes_{};
};

}  // namespace outflank::kernel
