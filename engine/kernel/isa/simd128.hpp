// The primitives of portable.hpp in WebAssembly's 128-bit SIMD.
//
// Both lanes of a vector must shift alike. So one lane holds the board, and the other holds it
// upside down, where going towards row 8 is going towards row 1. Rows are done without vectors.
#pragma once

#include <wasm_simd128.h>

#include "engine/rules/board.hpp"
#include "engine/rules/rays.hpp"

namespace outflank::kernel::simd128 {

inline constexpr int kVectorBytes = 16;
using Int8s = std::int8_t __attribute__((vector_size(kVectorBytes), may_alias));
using Int16s = std::int16_t __attribute__((vector_size(kVectorBytes), may_alias));
using Int32s = std::int32_t __attribute__((vector_size(kVectorBytes), may_alias));
using BothWaysUp = Bitboard __attribute__((vector_size(kVectorBytes)));

inline Int8s add_saturating(Int8s a, Int8s b) {
  return wasm_i8x16_add_sat(a, b);
}

inline Int32s multiply_pairs(Int16s a, Int16s b) {
  return wasm_i32x4_dot_i16x8(a, b);
}

inline int sum_of_lanes(Int32s lanes) {
  lanes += wasm_i32x4_shuffle(lanes, lanes, 2, 3, 0, 1);
  return lanes[0] + lanes[1];
}

inline BothWaysUp both_ways_up(Bitboard squares) {
  const BothWaysUp twice{squares, squares};
  return wasm_i8x16_shuffle(twice, twice, 0, 1, 2, 3, 4, 5, 6, 7, 15, 14, 13, 12, 11, 10, 9, 8);
}

inline Bitboard union_of_lanes(BothWaysUp lanes) {
  const BothWaysUp upright =
      wasm_i8x16_shuffle(lanes, lanes, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
  return (lanes | upright)[0];
}

// The squares just past each run of `runs` that starts beside `player`, towards the high bits.
template <int kStep>
inline BothWaysUp past_runs(BothWaysUp player, BothWaysUp runs) {
  const BothWaysUp pairs = runs & (runs << kStep);
  BothWaysUp reached = runs & (player << kStep);
  reached |= runs & (reached << kStep);
  reached |= pairs & (reached << (2 * kStep));
  reached |= pairs & (reached << (2 * kStep));
  return reached << kStep;
}

inline Bitboard past_runs_in_rows(Bitboard player, Bitboard runs) {
  const Bitboard pairs = runs & (runs >> 1);
  Bitboard left = runs & (player >> 1);
  left |= runs & (left >> 1);
  left |= pairs & (left >> 2);
  left |= pairs & (left >> 2);
  // To the right, a carry goes through the run. It may set discs too, which are never empty.
  return (left >> 1) | (runs + (runs & (player << 1)));
}

inline Bitboard legal_moves(Board board) {
  const BothWaysUp player = both_ways_up(board.player);
  const BothWaysUp opponent = both_ways_up(board.opponent);
  const BothWaysUp inner = opponent & kInnerColumns;
  const BothWaysUp across_rows =
      past_runs<8>(player, opponent) | past_runs<9>(player, inner) | past_runs<7>(player, inner);
  return (union_of_lanes(across_rows) |
          past_runs_in_rows(board.player, board.opponent & kInnerColumns)) &
         board.empty_squares();
}

// For each square, the three rays that leave its row towards the high bits, both ways up.
inline constexpr auto kRaysBothWaysUp = [] {
  std::array<std::array<std::array<Bitboard, 2>, 3>, kSquareCount> rays{};
  for (Move square = 0; square < kSquareCount; ++square) {
    for (int direction = 0; direction < 3; ++direction) {
      rays[square][direction] = {kRays[square].up[direction + 1],
                                 kRays[square ^ 56].up[direction + 1]};
    }
  }
  return rays;
}();

// Within a row, as bytes. Both are indexed by the move's column first.
struct RowTables {
  std::array<std::array<std::uint8_t, 256>, 8> stops;    // By the opponent's discs: where runs end.
  std::array<std::array<std::uint8_t, 256>, 8> flipped;  // By the stops that are the mover's.
};

inline constexpr RowTables kRowTables = [] {
  RowTables tables{};
  for (int column = 0; column < 8; ++column) {
    for (unsigned discs = 0; discs < 256; ++discs) {
      for (const int step : {-1, 1}) {
        unsigned passed = 0;
        for (int at = column + step; at >= 0 && at < 8; at += step) {
          const unsigned here = 1U << at;
          if ((discs & here) != 0) {
            tables.flipped[column][discs] |= passed;
          } else if ((discs & passed) == passed) {
            tables.stops[column][discs] |= here;
          }
          passed |= here;
        }
      }
    }
  }
  return tables;
}();

inline Bitboard flips_in_row(Board board, Move square) {
  const int column = square & 7;
  const int row_start = square & 56;
  const unsigned stops = kRowTables.stops[column][(board.opponent >> row_start) & 255];
  return Bitboard{kRowTables.flipped[column][stops & (board.player >> row_start)]} << row_start;
}

inline Bitboard flips(Board board, Move square) {
  const BothWaysUp player = both_ways_up(board.player);
  const BothWaysUp opponent = both_ways_up(board.opponent);
  BothWaysUp flipped{};
#pragma GCC unroll 3
  for (const auto& rays : kRaysBothWaysUp[square]) {
    const BothWaysUp line = wasm_v128_load(&rays);
    const BothWaysUp stops = line & ~opponent;
    const BothWaysUp anchor = stops & -stops & player;
    flipped |= (anchor + (anchor != 0)) & line;  // A true comparison is -1.
  }
  return union_of_lanes(flipped) | flips_in_row(board, square);
}

}  // namespace outflank::kernel::simd128

#include "engine/kernel/isa/layers.hpp"
#include "engine/kernel/isa/one_lane.hpp"
