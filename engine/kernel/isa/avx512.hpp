// The primitives of portable.hpp in AVX-512.
#pragma once

#include "engine/kernel/isa/avx512_lanes.hpp"
#include "engine/kernel/isa/avx512_layers.hpp"
#include "engine/kernel/isa/x86.hpp"

namespace outflank::kernel::avx512 {

inline Bitboard flips(Board board, Move square) {
  const __m256i player = in_all_lanes(board.player);
  const __m256i opponent = in_all_lanes(board.opponent);

  // Downwards, a run ends at the highest bit that is not the opponent's.
  const __m256i down = load256(&kRays[square].down);
  const __m256i stops = _mm256_andnot_si256(opponent, down);
  const __m256i anchors = down & player;
  const __m256i beyond = _mm256_srlv_epi64(_mm256_set1_epi64x(-1), _mm256_lzcnt_epi64(stops));
  const __m256i flipped_down =
      _mm256_andnot_si256(beyond, down) & _mm256_cmpgt_epi64(anchors, stops ^ anchors);

  // Upwards, subtracting one runs through to the nearest stop.
  const __m256i up = load256(&kRays[square].up);
  const __m256i borrowed =
      _mm256_add_epi64(_mm256_andnot_si256(opponent, up), _mm256_set1_epi64x(-1));
  const __m256i anchor = _mm256_andnot_si256(borrowed, up & player);
  const __m256i is_open = _mm256_cmpeq_epi64(anchor, _mm256_setzero_si256());
  return union_of_lanes(flipped_down | _mm256_andnot_si256(is_open, borrowed & (up & opponent)));
}

}  // namespace outflank::kernel::avx512
