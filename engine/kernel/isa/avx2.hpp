// The primitives of portable.hpp in AVX2. No pext: it is very slow on AMD before Zen 3.
#pragma once

#include "engine/kernel/isa/x86.hpp"

namespace outflank::kernel::avx2 {

inline constexpr int kVectorBytes = 32;
using Int8s = std::int8_t __attribute__((vector_size(kVectorBytes), may_alias));
using Int16s = std::int16_t __attribute__((vector_size(kVectorBytes), may_alias));
using Int32s = std::int32_t __attribute__((vector_size(kVectorBytes), may_alias));

inline Int8s add_saturating(Int8s a, Int8s b) {
  return reinterpret_cast<Int8s>(
      _mm256_adds_epi8(reinterpret_cast<__m256i>(a), reinterpret_cast<__m256i>(b)));
}

inline Int32s multiply_pairs(Int16s a, Int16s b) {
  return reinterpret_cast<Int32s>(
      _mm256_madd_epi16(reinterpret_cast<__m256i>(a), reinterpret_cast<__m256i>(b)));
}

inline int sum_of_lanes(Int32s lanes) {
  const auto all = reinterpret_cast<__m256i>(lanes);
  __m128i sum = _mm_add_epi32(_mm256_castsi256_si128(all), _mm256_extracti128_si256(all, 1));
  sum = _mm_add_epi32(sum, _mm_unpackhi_epi64(sum, sum));
  return _mm_cvtsi128_si32(_mm_add_epi32(sum, _mm_srli_epi64(sum, 32)));
}

// Each lane has the flips along one line.
[[gnu::always_inline]] inline __m256i flips_by_line(Board board, Move square) {
  const __m256i player = in_all_lanes(board.player);
  const __m256i opponent = in_all_lanes(board.opponent);

  // Downwards, smearing the squares that end a run along the ray leaves the run. It is outflanked
  // if the nearest of them, which is the highest bit, is the mover's.
  const __m256i step = direction_steps();
  const __m256i down = load256(&kRays[square].down);
  const __m256i stops = _mm256_andnot_si256(opponent, down);
  const __m256i anchors = down & player;
  __m256i beyond = stops | _mm256_srlv_epi64(stops, step);
  beyond |= _mm256_srlv_epi64(beyond, step + step);
  beyond |= _mm256_srlv_epi64(beyond, _mm256_slli_epi64(step, 2));
  const __m256i flipped_down =
      _mm256_andnot_si256(beyond, down) & _mm256_cmpgt_epi64(anchors, stops ^ anchors);

  // Upwards, subtracting one runs through to the nearest stop.
  const __m256i up = load256(&kRays[square].up);
  const __m256i up_stops = _mm256_andnot_si256(opponent, up);
  const __m256i borrowed = _mm256_add_epi64(up_stops, _mm256_set1_epi64x(-1));
  const __m256i anchor = _mm256_andnot_si256(borrowed, up & player);
  const __m256i is_open = _mm256_cmpeq_epi64(anchor, _mm256_setzero_si256());
  return flipped_down | _mm256_andnot_si256(is_open, borrowed & (up & opponent));
}

inline Bitboard flips(Board board, Move square) {
  return union_of_lanes(flips_by_line(board, square));
}

// The primitives of one_lane.hpp for four moves at once.
using Lanes = Bitboard __attribute__((vector_size(32)));
inline constexpr int kLanes = 4;
using SquareLanes = std::array<Move, kLanes>;

[[gnu::always_inline]] inline SquareLanes take_squares(Bitboard& squares) {
  SquareLanes taken;
#pragma GCC unroll 4
  for (Move& square : taken) {
    square = first_square(squares | bit(63));
    squares &= squares - 1;
  }
  return taken;
}

[[gnu::always_inline]] inline Lanes bit_in_lanes(SquareLanes squares) {
  return Lanes{bit(squares[0]), bit(squares[1]), bit(squares[2]), bit(squares[3])};
}

[[gnu::always_inline]] inline Lanes flips_in_lanes(Board board, SquareLanes squares) {
  const __m256i a = flips_by_line(board, squares[0]);
  const __m256i b = flips_by_line(board, squares[1]);
  const __m256i c = flips_by_line(board, squares[2]);
  const __m256i d = flips_by_line(board, squares[3]);
  const __m256i ab = _mm256_unpacklo_epi64(a, b) | _mm256_unpackhi_epi64(a, b);
  const __m256i cd = _mm256_unpacklo_epi64(c, d) | _mm256_unpackhi_epi64(c, d);
  return Lanes(_mm256_blend_epi32(ab, cd, 0xf0) | _mm256_permute2x128_si256(ab, cd, 0x21));
}

}  // namespace outflank::kernel::avx2

#include "engine/kernel/isa/layers.hpp"
#include "engine/kernel/isa/moves_in_lanes.hpp"
