// Draws one of a set of moves.
#pragma once

#include <random>

#include "engine/rules/bitboard.hpp"

namespace outflank::train {

// `moves` must not be empty.
inline Move random_move(std::mt19937_64& random, Bitboard moves) {
  for (auto skip = random() % count(moves); skip > 0; --skip) {
    moves &= moves - 1;
  }
  return first_square(moves);
}

}  // namespace outflank::train
