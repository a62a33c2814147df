// Legal moves and flips in plain 64-bit arithmetic.
#pragma once

#include "engine/rules/board.hpp"
#include "engine/rules/rays.hpp"

namespace outflank::kernel::scalar {

// The squares just past each run of `runs` that starts beside `player`, both ways along a line.
template <int kStep>
constexpr Bitboard past_runs(Bitboard player, Bitboard runs) {
  Bitboard up = runs & (player << kStep);
  Bitboard down = runs & (player >> kStep);
  up |= runs & (up << kStep);
  down |= runs & (down >> kStep);
  const Bitboard pairs_up = runs & (runs << kStep);
  const Bitboard pairs_down = pairs_up >> kStep;
  for (int round = 0; round < 2; ++round) {
    up |= pairs_up & (up << (2 * kStep));
    down |= pairs_down & (down >> (2 * kStep));
  }
  return (up << kStep) | (down >> kStep);
}

constexpr Bitboard legal_moves(Board board) {
  const Bitboard inner = board.opponent & kInnerColumns;
  return (past_runs<1>(board.player, inner) | past_runs<8>(board.player, board.opponent) |
          past_runs<9>(board.player, inner) | past_runs<7>(board.player, inner)) &
         board.empty_squares();
}

// Along each ray the run ends at the nearest square that is not the opponent's.
constexpr Bitboard flips(Board board, Move square) {
  Bitboard flipped = 0;
  for (const Bitboard line : kRays[square].up) {
    const Bitboard stops = line & ~board.opponent;
    const Bitboard anchor = stops & (0 - stops) & board.player;
    flipped |= (anchor - static_cast<Bitboard>(anchor != 0)) & line;
  }
  for (const Bitboard line : kRays[square].down) {
    const Bitboard stop = bit(63) >> std::countl_zero((line & ~board.opponent) | 1);
    const Bitboard anchor = stop & line & board.player;
    flipped |= (0 - 2 * anchor) & line;
  }
  return flipped;
}

}  // namespace outflank::kernel::scalar
