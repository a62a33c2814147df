// Discs that can never be flipped, which bound the final score.
#pragma once

#include "engine/kernel/worker.hpp"

namespace outflank::kernel::OUTFLANK_ISA {

// A column's discs as a byte, with row 1 in bit 0.
inline unsigned column_byte(Bitboard discs, int column) {
  return ((discs >> column) & kColumnA) * 0x0102040810204080 >> 56;
}

inline Bitboard byte_as_column_a(Bitboard byte) {
  return (((byte & 0x7f) * 0x0002040810204081) & kColumnA) | (byte >> 7 << 56);
}

// The squares of the diagonals, going in steps of 7 or 9, that have no empty square.
template <int kStep>
inline Bitboard full_diagonals(Bitboard empty) {
  Bitboard can_go_up = kStep == 9 ? ~kColumnA : ~(kColumnA << 7);
  Bitboard can_go_down = kStep == 9 ? ~(kColumnA << 7) : ~kColumnA;
  Bitboard up = empty;
  Bitboard down = empty;
#pragma GCC unroll 3
  for (int distance = kStep; distance <= 4 * kStep; distance *= 2) {
    up |= can_go_up & (up << distance);
    down |= can_go_down & (down >> distance);
    can_go_up &= can_go_up << distance;
    can_go_down &= can_go_down >> distance;
  }
  return ~(up | down);
}

// Some of the opponent's stable discs: those of the edges, and those that along each of their four
// lines have either no empty square or a stable neighbour of their colour.
inline Bitboard stable_discs(const EdgeTable& edges, Board board) {
  const Bitboard own = board.opponent;
  const Bitboard other = board.player;
  Bitboard stable = edges[own & 255][other & 255] | Bitboard{edges[own >> 56][other >> 56]} << 56 |
                    byte_as_column_a(edges[column_byte(own, 0)][column_byte(other, 0)]) |
                    byte_as_column_a(edges[column_byte(own, 7)][column_byte(other, 7)]) << 7;

  Bitboard rows = own | other;
  Bitboard columns = rows;
#pragma GCC unroll 3
  for (int distance = 1; distance <= 4; distance *= 2) {
    rows &= rows >> distance;
    columns &= std::rotr(columns, 8 * distance);
  }
  rows = (rows & kColumnA) * 255;
  const Bitboard falling = full_diagonals<9>(board.empty_squares());
  const Bitboard rising = full_diagonals<7>(board.empty_squares());

  const Bitboard inner = own & 0x007e7e7e7e7e7e00;
  stable |= inner & rows & columns & falling & rising;
  for (Bitboard before = 0; stable != before;) {
    before = stable;
    stable |= inner & (rows | stable << 1 | stable >> 1) & (columns | stable << 8 | stable >> 8) &
              (falling | stable << 9 | stable >> 9) & (rising | stable << 7 | stable >> 7);
  }
  return stable;
}

// Counting stable discs is slow, so it is skipped where too few can be expected. This many of the
// opponent's discs are taken to be unstable, and one more for every two empties.
inline constexpr int kUnstableDiscs = 7;

// The most discs that the mover can win by, given the opponent's stable discs. It is simply 64
// where the count would hardly bring it down to `alpha`.
inline int stability_ceiling(const Worker& worker, Board board, int empties, int alpha) {
  if (alpha < kMaxDiscs - 2 * (count(board.opponent) - kUnstableDiscs) + empties) {
    return kMaxDiscs;
  }
  return kMaxDiscs - 2 * count(stable_discs(worker.stable_edges, board));
}

}  // namespace outflank::kernel::OUTFLANK_ISA
