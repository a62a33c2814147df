// For instruction sets that gain nothing from working on several moves at once: a lane is a word.
// Include it after the set's own legal_moves() and flips().
#pragma once

#include "engine/rules/board.hpp"

namespace outflank::kernel::OUTFLANK_ISA {

using Lanes = Bitboard;
using SquareLanes = Move;
inline constexpr int kLanes = 1;

// Takes the first squares out of `squares`, one to a lane. Lanes that are left over give nonsense.
inline SquareLanes take_squares(Bitboard& squares) {
  const Move first = first_square(squares);
  squares &= squares - 1;
  return first;
}

inline Lanes bit_in_lanes(SquareLanes squares) {
  return bit(squares);
}

inline Lanes flips_in_lanes(Board board, SquareLanes squares) {
  return flips(board, squares);
}

inline Lanes legal_moves_in_lanes(Lanes player, Lanes opponent) {
  return legal_moves({player, opponent});
}

}  // namespace outflank::kernel::OUTFLANK_ISA
