// The primitives of portable.hpp in AVX2. No pext: it is very slow on AMD before Zen 3.
#pragma once

#include "engine/kernel/isa/x86.hpp"
#include "engine/kernel/network.hpp"

namespace outflank::kernel::avx2 {

inline Bitboard flips(Board board, Move square) {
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
  return union_of_lanes(flipped_down | _mm256_andnot_si256(is_open, borrowed & (up & opponent)));
}

struct Inputs {
  __m256i half[2 * kViews];  // NOLINT(modernize-avoid-c-arrays): std::array drops the alignment.
};

inline __m256i unit_products(const Inputs& inputs, const std::int8_t* weights) {
  __m256i sum = _mm256_setzero_si256();
  for (int i = 0; i < 2 * kViews; i += 2, weights += kRowWidth) {
    const __m256i pairs =
        _mm256_add_epi16(_mm256_maddubs_epi16(inputs.half[i], load256(weights)),
                         _mm256_maddubs_epi16(inputs.half[i + 1], load256(weights + 32)));
    sum = _mm256_add_epi32(sum, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
  }
  return sum;
}

// Each 128-bit half holds a partial sum for each of four units.
inline __m256i four_units(const Inputs& inputs, const Head& head, int unit) {
  const auto* const weights = &head.hidden_weights[unit];
  return _mm256_hadd_epi32(_mm256_hadd_epi32(unit_products(inputs, weights[0].data()),
                                             unit_products(inputs, weights[1].data())),
                           _mm256_hadd_epi32(unit_products(inputs, weights[2].data()),
                                             unit_products(inputs, weights[3].data())));
}

inline int run_network(const Row* rows, const Features& features, const Row& first, const Row& last,
                       const Head& head) {
  const __m256i zero = _mm256_setzero_si256();
  Inputs inputs;
#pragma GCC unroll 4
  for (int view = 0; view < kViews; ++view) {
    __m256i low = load256(first.value.data());
    __m256i high = load256(&first.value[32]);
#pragma GCC unroll 16
    for (int pattern = 0; pattern < kPatternCount; ++pattern) {
      const Row& row = (rows + kMiddleRow[pattern])[features.index[view * kPatternCount + pattern]];
      low = _mm256_adds_epi8(low, load256(row.value.data()));
      high = _mm256_adds_epi8(high, load256(&row.value[32]));
    }
    inputs.half[2 * view] =
        _mm256_max_epi8(_mm256_adds_epi8(low, load256(last.value.data())), zero);
    inputs.half[2 * view + 1] =
        _mm256_max_epi8(_mm256_adds_epi8(high, load256(&last.value[32])), zero);
  }
  __m256i output = zero;
  for (int unit = 0; unit < kHidden; unit += 8) {
    const __m256i a = four_units(inputs, head, unit);
    const __m256i b = four_units(inputs, head, unit + 4);
    const __m256i sums = _mm256_add_epi32(
        _mm256_add_epi32(_mm256_blend_epi32(a, b, 0xf0), _mm256_permute2x128_si256(a, b, 0x21)),
        load256(&head.hidden_bias[unit]));
    const __m256 active = _mm256_cvtepi32_ps(_mm256_max_epi32(sums, zero));
    output = _mm256_add_epi32(
        output, _mm256_cvttps_epi32(active * _mm256_load_ps(&head.output_weights[unit])));
  }
  return sum_of_lanes(output);
}

}  // namespace outflank::kernel::avx2

#include "engine/kernel/isa/one_lane.hpp"
