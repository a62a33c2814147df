// The primitives of portable.hpp in AVX-512, with VNNI for the network where the CPU has it.
#pragma once

#include "engine/kernel/isa/avx512_lanes.hpp"
#include "engine/kernel/isa/x86.hpp"
#include "engine/kernel/network.hpp"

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

struct Inputs {
  __m512i view[kViews];  // NOLINT(modernize-avoid-c-arrays): std::array drops the alignment.
};

template <bool kHasVnni>
inline __m512i unit_products(const Inputs& inputs, const Head& head, int unit) {
  const std::int8_t* const weights = head.hidden_weights[unit].data();
  __m512i sum = _mm512_setzero_si512();
#pragma GCC unroll 2
  for (int view = 0; view < kViews; view += 2) {
    const __m512i first = _mm512_load_si512(weights + view * kRowWidth);
    const __m512i second = _mm512_load_si512(weights + (view + 1) * kRowWidth);
    if constexpr (kHasVnni) {
      // As assembly, because the intrinsic would make the whole kernel need VNNI.
      asm("vpdpbusd %2, %1, %0" : "+v"(sum) : "v"(inputs.view[view]), "vm"(first));
      asm("vpdpbusd %2, %1, %0" : "+v"(sum) : "v"(inputs.view[view + 1]), "vm"(second));
    } else {
      const __m512i pairs = _mm512_add_epi16(_mm512_maddubs_epi16(inputs.view[view], first),
                                             _mm512_maddubs_epi16(inputs.view[view + 1], second));
      sum = _mm512_add_epi32(sum, _mm512_madd_epi16(pairs, _mm512_set1_epi16(1)));
    }
  }
  return sum;
}

template <bool kHasVnni>
inline __m512i two_units(const Inputs& inputs, const Head& head, int unit) {
  const __m512i a = unit_products<kHasVnni>(inputs, head, unit);
  const __m512i b = unit_products<kHasVnni>(inputs, head, unit + 1);
  return _mm512_add_epi32(_mm512_unpacklo_epi32(a, b), _mm512_unpackhi_epi32(a, b));
}

// Each 128-bit quarter holds a partial sum for each of four units.
template <bool kHasVnni>
[[gnu::always_inline]] inline __m512i four_units(const Inputs& inputs, const Head& head, int unit) {
  const __m512i a = two_units<kHasVnni>(inputs, head, unit);
  const __m512i b = two_units<kHasVnni>(inputs, head, unit + 2);
  return _mm512_add_epi32(_mm512_unpacklo_epi64(a, b), _mm512_unpackhi_epi64(a, b));
}

// Adds neighbouring quarters: those of `a` into the low half and those of `b` into the high one.
inline __m512i fold_quarters(__m512i a, __m512i b) {
  return _mm512_add_epi32(_mm512_shuffle_i32x4(a, b, 0x88), _mm512_shuffle_i32x4(a, b, 0xdd));
}

template <bool kHasVnni>
[[gnu::always_inline]] inline __m512i all_units(const Inputs& inputs, const Head& head) {
  static_assert(kHidden == 16);
  return fold_quarters(
      fold_quarters(four_units<kHasVnni>(inputs, head, 0), four_units<kHasVnni>(inputs, head, 4)),
      fold_quarters(four_units<kHasVnni>(inputs, head, 8), four_units<kHasVnni>(inputs, head, 12)));
}

inline int run_network(const Row* rows, const Features& features, const Row& first, const Row& last,
                       const Head& head) {
  const __m512i zero = _mm512_setzero_si512();
  Inputs inputs;
#pragma GCC unroll 4
  for (int view = 0; view < kViews; ++view) {
    __m512i sum = _mm512_load_si512(&first);
#pragma GCC unroll 16
    for (int pattern = 0; pattern < kPatternCount; ++pattern) {
      const Row& row = (rows + kMiddleRow[pattern])[features.index[view * kPatternCount + pattern]];
      sum = _mm512_adds_epi8(sum, _mm512_load_si512(&row));
    }
    inputs.view[view] = _mm512_max_epi8(_mm512_adds_epi8(sum, _mm512_load_si512(&last)), zero);
  }
  const __m512i products = __builtin_cpu_supports("avx512vnni") ? all_units<true>(inputs, head)
                                                                : all_units<false>(inputs, head);
  const __m512i sums = _mm512_add_epi32(products, _mm512_load_si512(&head.hidden_bias));
  const __m512 active = _mm512_cvtepi32_ps(_mm512_max_epi32(sums, zero));
  const __m512i output = _mm512_cvttps_epi32(active * _mm512_load_ps(&head.output_weights));
  return sum_of_lanes(
      _mm256_add_epi32(_mm512_castsi512_si256(output), _mm512_extracti64x4_epi64(output, 1)));
}

}  // namespace outflank::kernel::avx512
