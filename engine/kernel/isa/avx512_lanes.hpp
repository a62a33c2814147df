// The primitives of one_lane.hpp for eight moves at once, which spares a node its loop over them.
#pragma once

#include <immintrin.h>

#include "engine/rules/board.hpp"
#include "engine/rules/rays.hpp"

namespace outflank::kernel::avx512 {

using Lanes = Bitboard __attribute__((vector_size(64)));
inline constexpr int kLanes = 8;

inline Lanes take_squares(Bitboard& squares) {
  std::uint64_t bytes = 0;
#pragma GCC unroll 8
  for (int lane = 0; lane < kLanes; ++lane, squares &= squares - 1) {
    bytes |= _tzcnt_u64(squares) << (8 * lane);
  }
  return Lanes(_mm512_cvtepu8_epi64(_mm_cvtsi64_si128(static_cast<long long>(bytes))));
}

inline Lanes lane_numbers() {
  return Lanes{0, 1, 2, 3, 4, 5, 6, 7};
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

// As scalar::past_runs(), which is not compiled for these registers.
template <int kStep>
[[gnu::always_inline]] inline Lanes past_runs(Lanes player, Lanes runs) {
  const Lanes pairs = runs & (runs << kStep);
  Lanes up = runs & (player << kStep);
  Lanes down = runs & (player >> kStep);
  up |= runs & (up << kStep);
  down |= runs & (down >> kStep);
#pragma GCC unroll 2
  for (int round = 0; round < 2; ++round) {
    up |= pairs & (up << (2 * kStep));
    down |= (pairs >> kStep) & (down >> (2 * kStep));
  }
  return (up << kStep) | (down >> kStep);
}

[[gnu::always_inline]] inline Lanes legal_moves_in_lanes(Lanes player, Lanes opponent) {
  const Lanes inner = opponent & kInnerColumns;
  return (past_runs<1>(player, inner) | past_runs<8>(player, opponent) |
          past_runs<9>(player, inner) | past_runs<7>(player, inner)) &
         ~(player | opponent);
}

// By a table of half-bytes, since the first AVX-512 CPUs cannot count bits in a vector.
inline Lanes count_in_lanes(Lanes squares) {
  constexpr Bitboard kLowHalves = 0x0f * kColumnA;
  const __m512i table = _mm512_set4_epi32(0x04030302, 0x03020201, 0x03020201, 0x02010100);
  const __m512i bytes =
      _mm512_add_epi8(_mm512_shuffle_epi8(table, __m512i(squares & kLowHalves)),
                      _mm512_shuffle_epi8(table, __m512i((squares >> 4) & kLowHalves)));
  return Lanes(_mm512_sad_epu8(bytes, _mm512_setzero_si512()));
}

inline Lanes if_any(Lanes squares, int amount) {
  return squares != 0 ? Lanes{} + static_cast<Bitboard>(amount) : Lanes{};
}

inline void store_low_halfwords(std::uint16_t* to, Lanes lanes) {
  _mm_storeu_si128(reinterpret_cast<__m128i*>(to), _mm512_cvtepi64_epi16(__m512i(lanes)));
}

}  // namespace outflank::kernel::avx512
