// The random choices of training.
#pragma once

#include <random>

#include "engine/rules/bitboard.hpp"

namespace outflank::train {

// Each numbered part of a run has a generator of its own, so that parts can be made in any order.
inline std::mt19937_64 generator_for(std::uint64_t seed, std::uint64_t part) {
  std::seed_seq seeds{seed, seed >> 32, part};
  return std::mt19937_64(seeds);
}

// `moves` must not be empty.
inline Move random_move(std::mt19937_64& random, Bitboard moves) {
  for (auto skip = random() % count(moves); skip > 0; --skip) {
    moves &= moves - 1;
  }
  return first_square(moves);
}

}  // namespace outflank::train
