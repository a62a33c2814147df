// What layers.hpp does, in AVX-512. One vector holds a whole RowPair, or all the hidden units.
#pragma once

#include "engine/kernel/isa/avx512_inputs.hpp"

namespace outflank::kernel::avx512 {

using Uint16s = std::uint16_t __attribute__((vector_size(64)));
using Int32s = std::int32_t __attribute__((vector_size(64)));

// The inputs of the hidden layer, in the order of input_place().
struct PooledViews {
  Uint16s inputs;
};

inline __m512i join_halves(__m512i low, __m512i high) {
  return _mm512_mask_blend_epi64(0xf0, low, high);
}

inline __m512i in_both_halves(const Row& row) {
  return _mm512_broadcast_i64x4(vector_of<__m256i>(row));
}

inline Uint16s positive_part(__m512i sum, __m512i common) {
  return Uint16s(_mm512_max_epi8(_mm512_adds_epi8(sum, common), __m512i{}));
}

// Vector types lose their attributes as template arguments, so these are C arrays.
// NOLINTBEGIN(modernize-avoid-c-arrays)

[[gnu::always_inline]] inline PooledViews pool_views(const Network& network, const Inputs& inputs,
                                                     CommonRows common_rows) {
  const auto* const rows = reinterpret_cast<const char*>(&network.rows);
  // The low half is a turned view's sum. The high half is that of the reflected view in which the
  // last pattern's twin read the same squares, so the high halves change places now and then.
  __m512i sums[kTurns] = {};
#pragma GCC unroll 16
  for (int pattern = 0; pattern < kPatternCount; ++pattern) {
    const int shift = kTurns + kTwins[pattern].turns - kTwins[std::max(pattern - 1, 0)].turns;
    const __m512i before[] = {sums[0], sums[1], sums[2], sums[3]};
#pragma GCC unroll 4
    for (int turn = 0; turn < kTurns; ++turn) {
      const __m512i pair = _mm512_load_si512(rows + inputs.offsets[pattern * kTurns + turn]);
      const __m512i sum = shift == kTurns
                              ? before[turn]
                              : join_halves(before[turn], before[(turn + shift) % kTurns]);
      sums[turn] = pattern == 0 ? pair : _mm512_adds_epi8(sum, pair);
    }
  }
  const __m512i common =
      _mm512_adds_epi8(in_both_halves(network.rows[common_rows.of_empties].own),
                       in_both_halves(network.rows[common_rows.of_mobility].own));
  // Two positive parts still fit a byte.
  const Uint16s first = positive_part(sums[0], common) + positive_part(sums[1], common);
  const Uint16s second = positive_part(sums[2], common) + positive_part(sums[3], common);
  const auto even = __m512i((first & 255) + (second & 255));
  const auto odd = __m512i((first >> 8) + (second >> 8));
  return {Uint16s(join_halves(even, odd)) +
          Uint16s(_mm512_shuffle_i64x2(even, odd, _MM_SHUFFLE(1, 0, 3, 2)))};
}

[[gnu::always_inline]] inline __m512i hidden_units(const Head& head, const PooledViews& inputs) {
  using TwoInputs = std::int32_t __attribute__((may_alias));
  const auto* const pairs = reinterpret_cast<const TwoInputs*>(&in_memory(inputs));
  // With one sum, each product would wait for the one before it.
  __m512i sums[4] = {_mm512_load_si512(&head.hidden_bias)};
#pragma GCC unroll 16
  for (int pair = 0; pair < kRowWidth / 2; ++pair) {
    sums[pair % 4] =
        _mm512_dpwssd_epi32(sums[pair % 4], _mm512_load_si512(&head.hidden_weights[pair]),
                            _mm512_set1_epi32(pairs[pair]));
  }
  Int32s sum = (Int32s(sums[0]) + Int32s(sums[1])) + (Int32s(sums[2]) + Int32s(sums[3]));
  sum = (sum > 0 ? sum : 0) >> kHiddenShift;
  return __m512i(sum < kLargestHidden ? sum : kLargestHidden);
}

// NOLINTEND(modernize-avoid-c-arrays)

// The upper half of each unit's value is zero, so a pair gives one product.
inline __m512i products(const Output& output, __m512i hidden) {
  return _mm512_srai_epi32(_mm512_madd_epi16(hidden, _mm512_loadu_si512(&output.weights)),
                           kProductShift);
}

[[gnu::always_inline]] inline Evaluation run_head(const Head& head, const PooledViews& pooled) {
  const __m512i hidden = hidden_units(head, pooled);
  const __m512i score = products(head.score, hidden);
  const __m512i spread = products(head.spread, hidden);
  // Both are added up at once: the score in the even lanes, and the spread in the odd ones.
  const __m512i both =
      _mm512_add_epi32(_mm512_unpacklo_epi32(score, spread), _mm512_unpackhi_epi32(score, spread));
  const __m256i half =
      _mm256_add_epi32(_mm512_castsi512_si256(both), _mm512_extracti64x4_epi64(both, 1));
  __m128i sums = _mm_add_epi32(_mm256_castsi256_si128(half), _mm256_extracti128_si256(half, 1));
  sums = _mm_add_epi32(sums, _mm_unpackhi_epi64(sums, sums));
  return evaluation_of(head, _mm_cvtsi128_si32(sums), _mm_extract_epi32(sums, 1));
}

}  // namespace outflank::kernel::avx512
