// The score of a board with one empty square, by table.
#pragma once

#include "engine/kernel/worker.hpp"

namespace outflank::kernel::OUTFLANK_ISA {

// Exact, in discs.
[[gnu::always_inline]] inline int solve_last(Bitboard player, unsigned square) {
  const unsigned column = square % 8;
  const std::array<Bitboard, 2>& diagonals = kDiagonalsThrough[square];
  const unsigned gains = kLineGains[9 * column][(player >> (square & 56)) & 255] +
                         kLineGains[9 * (square / 8)][column_byte(player, column)] +
                         kLineGains[square][(player & diagonals[0]) * kColumnA >> 56] +
                         kLineGains[square ^ 56][(player & diagonals[1]) * kColumnA >> 56];
  const int if_ours = 2 * count(player) - kMaxDiscs + 2;
  if (const auto gain = static_cast<int>(gains & 255); gain != 0) [[likely]] {
    return if_ours + gain;
  }
  const auto loss = static_cast<int>(gains >> 8);
  return if_ours - loss - 2 * static_cast<int>((loss != 0) | (if_ours <= 0));
}

}  // namespace outflank::kernel::OUTFLANK_ISA
