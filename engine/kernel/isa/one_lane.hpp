// For instruction sets that gain nothing from working on several moves at once: a lane is a word.
// Include it after the set's own legal_moves() and flips().
#pragma once

#include "engine/rules/board.hpp"

namespace outflank::kernel::OUTFLANK_ISA {

using Lanes = Bitboard;
inline constexpr int kLanes = 1;

// Takes the first squares out of `squares`, one to a lane. Lanes that are left over get kPass.
inline Lanes take_squares(Bitboard& squares) {
  const Move first = first_square(squares);
  squares &= squares - 1;
  return first;
}

inline Lanes lane_numbers() {
  return 0;
}

inline Lanes bit_in_lanes(Lanes squares) {
  return Bitboard{1} << squares;
}

inline Lanes flips_in_lanes(Board board, Lanes squares) {
  return flips(board, static_cast<Move>(squares));
}

inline Lanes legal_moves_in_lanes(Lanes player, Lanes opponent) {
  return legal_moves({player, opponent});
}

inline Lanes count_in_lanes(Lanes squares) {
  return count(squares);
}

// `amount` in the lanes where `squares` has any, and 0 in the others.
inline Lanes if_any(Lanes squares, int amount) {
  return static_cast<Lanes>(squares != 0) * amount;
}

inline void store_low_halfwords(std::uint16_t* to, Lanes lanes) {
  *to = static_cast<std::uint16_t>(lanes);
}

}  // namespace outflank::kernel::OUTFLANK_ISA
