// Discs that can never be flipped, which bound the final score.
#pragma once

#include "engine/kernel/worker.hpp"

namespace outflank::kernel::OUTFLANK_ISA {

inline Bitboard byte_as_column_a(Bitboard byte) {
  return (((byte & 0x7f) * 0x0002040810204081) & kColumnA) | (byte >> 7 << 56);
}

// Squares for each of the four directions of Rays.
using Directions = Bitboard __attribute__((vector_size(32), may_alias));

// The squares that have no `stable` neighbour along one of their `open` lines.
[[gnu::always_inline]] inline Bitboard exposed_squares(const Directions& open, Bitboard stable) {
  constexpr Directions kSteps{1, 8, 9, 7};
  const Directions all = Directions{} + stable;
  const Directions exposed = open & ~(all << kSteps | all >> kSteps);
  using Half = Bitboard __attribute__((vector_size(16)));
  const Half half = __builtin_shufflevector(exposed, exposed, 0, 1) |
                    __builtin_shufflevector(exposed, exposed, 2, 3);
  return (half | __builtin_shufflevector(half, half, 1, 1))[0];
}

// Some of the opponent's stable discs: those of the edges, and those that along each of their four
// lines have either no empty square or a stable neighbour of their colour. It may stop once it has
// found `enough`.
inline Bitboard stable_discs(const EdgeTable& edges, Board board, int enough) {
  const Bitboard own = board.opponent;
  const Bitboard other = board.player;
  Bitboard stable = edges[own & 255][other & 255] | Bitboard{edges[own >> 56][other >> 56]} << 56 |
                    byte_as_column_a(edges[column_byte(own, 0)][column_byte(other, 0)]) |
                    byte_as_column_a(edges[column_byte(own, 7)][column_byte(other, 7)]) << 7;

  Directions open{};  // The lines that have an empty square.
  for (const Move square : Squares(board.empty_squares())) {
    open |= reinterpret_cast<const Directions&>(kRays[square].up) |
            reinterpret_cast<const Directions&>(kRays[square].down);
  }
  const Bitboard inner = own & 0x007e7e7e7e7e7e00;
  stable |= inner & ~exposed_squares(open, stable);
  for (Bitboard before = 0; stable != before && count(stable) < enough;) {
    before = stable;
    stable |= inner & ~exposed_squares(open, stable);
  }
  return stable;
}

// Counting stable discs is slow, so it is skipped where too few can be expected. This many of the
// opponent's discs are taken to be unstable, and one more for every two empties.
inline constexpr int kUnstableDiscs = 6;

// The most discs that the mover can win by, given the opponent's stable discs. It is simply 64
// where the count would hardly bring it down to `alpha`.
inline int stability_ceiling(const Worker& worker, Board board, int empties, int alpha) {
  if (alpha < kMaxDiscs - 2 * (count(board.opponent) - kUnstableDiscs) + empties) {
    return kMaxDiscs;
  }
  return kMaxDiscs -
         2 * count(stable_discs(worker.stable_edges, board, (kMaxDiscs + 1 - alpha) / 2));
}

}  // namespace outflank::kernel::OUTFLANK_ISA
