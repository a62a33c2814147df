// What AVX2 and AVX-512 share: four directions in the four lanes of a 256-bit vector.
#pragma once

#include <immintrin.h>

#include "engine/rules/board.hpp"
#include "engine/rules/rays.hpp"

namespace outflank::kernel::OUTFLANK_ISA {

template <class T>
inline __m256i load256(const T* aligned) {
  return _mm256_load_si256(reinterpret_cast<const __m256i*>(aligned));
}

inline __m256i in_all_lanes(Bitboard squares) {
  return _mm256_set1_epi64x(static_cast<long long>(squares));
}

inline __m256i direction_steps() {
  return _mm256_setr_epi64x(1, 8, 9, 7);
}

inline Bitboard union_of_lanes(__m256i lanes) {
  const __m128i half = _mm256_castsi256_si128(lanes) | _mm256_extracti128_si256(lanes, 1);
  return _mm_cvtsi128_si64(half | _mm_unpackhi_epi64(half, half));
}

inline Bitboard legal_moves(Board board) {
  const __m256i step = direction_steps();
  const __m256i two_steps = step + step;
  const __m256i player = in_all_lanes(board.player);
  const __m256i runs = in_all_lanes(board.opponent) &
                       _mm256_setr_epi64x(kInnerColumns, -1, kInnerColumns, kInnerColumns);
  __m256i up = runs & _mm256_sllv_epi64(player, step);
  __m256i down = runs & _mm256_srlv_epi64(player, step);
  up |= runs & _mm256_sllv_epi64(up, step);
  down |= runs & _mm256_srlv_epi64(down, step);
  const __m256i pairs_up = runs & _mm256_sllv_epi64(runs, step);
  const __m256i pairs_down = _mm256_srlv_epi64(pairs_up, step);
  for (int round = 0; round < 2; ++round) {
    up |= pairs_up & _mm256_sllv_epi64(up, two_steps);
    down |= pairs_down & _mm256_srlv_epi64(down, two_steps);
  }
  return union_of_lanes(_mm256_sllv_epi64(up, step) | _mm256_srlv_epi64(down, step)) &
         board.empty_squares();
}

}  // namespace outflank::kernel::OUTFLANK_ISA
