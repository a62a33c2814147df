// The primitives of one_lane.hpp for eight moves at once, which spares a node its loop over them.
#pragma once

#include <immintrin.h>

#include "engine/rules/board.hpp"
#include "engine/rules/rays.hpp"

namespace outflank::kernel::avx512 {

using Lanes = Bitboard __attribute__((vector_size(64)));
using SquareLanes = Lanes;
inline constexpr int kLanes = 8;

inline Lanes take_squares(Bitboard& squares) {
  std::uint64_t bytes = 0;
#pragma GCC unroll 8
  for (int lane = 0; lane < kLanes; ++lane, squares &= squares - 1) {
    bytes |= _tzcnt_u64(squares) << (8 * lane);
  }
  return Lanes(_mm512_cvtepu8_epi64(_mm_cvtsi64_si128(static_cast<long long>(bytes))));
}

// Unlike the operators, these two give 0 for a distance of 64 or more.
inline Lanes shifted_up(Bitboard squares, Lanes distance) {
  return Lanes(_mm512_sllv_epi64(__m512i(Lanes{} + squares), __m512i(distance)));
}

inline Lanes shifted_down(Bitboard squares, Lanes distance) {
  return Lanes(_mm512_srlv_epi64(__m512i(Lanes{} + squares), __m512i(distance)));
}

inline Lanes bit_in_lanes(Lanes squares) {
  return shifted_up(1, squares);
}

inline Lanes flips_up(Board board, Lanes ray) {
  const Lanes borrowed = (ray & ~board.opponent) - 1;
  return (ray & board.player & ~borrowed) != 0 ? borrowed & ray & board.opponent : Lanes{};
}

inline Lanes flips_down(Board board, Lanes ray) {
  const Lanes beyond =
      shifted_down(kAllSquares, Lanes(_mm512_lzcnt_epi64(__m512i(ray & ~board.opponent))));
  return (ray & board.player) > (ray & board.empty_squares()) ? ray & ~beyond : Lanes{};
}

// A ray is that of a corner, shifted to the square and cut off where it would wrap round.
[[gnu::always_inline]] inline Lanes flips_in_lanes(Board board, Lanes squares) {
  constexpr Lanes kLeftOfColumn = Lanes{0, 1, 3, 7, 15, 31, 63, 127} * kColumnA;
  const Lanes left = Lanes(_mm512_permutexvar_epi64(__m512i(squares), __m512i(kLeftOfColumn)));
  const Lanes to_h8 = squares ^ 63;
  return flips_up(board, shifted_up(kRays[0].up[0], squares) & ~left) |
         flips_up(board, shifted_up(kRays[0].up[1], squares)) |
         flips_up(board, shifted_up(kRays[0].up[2], squares) & ~left) |
         flips_up(board, shifted_up(kRays[7].up[3] >> 7, squares) & left) |
         flips_down(board, shifted_down(kRays[63].down[0], to_h8) & left) |
         flips_down(board, shifted_down(kRays[63].down[1], to_h8)) |
         flips_down(board, shifted_down(kRays[63].down[2], to_h8) & left) |
         flips_down(board, shifted_down(kRays[56].down[3] << 7, to_h8) & ~left);
}

}  // namespace outflank::kernel::avx512

#include "engine/kernel/isa/moves_in_lanes.hpp"
