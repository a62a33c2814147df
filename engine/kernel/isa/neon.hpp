// The primitives of portable.hpp in NEON. Moves and flips stay scalar: AArch64 shifts an operand
// for free and counts leading zeros in one instruction, which two lanes of NEON cannot.
#pragma once

#include <arm_neon.h>

#include "engine/kernel/network.hpp"
#include "engine/kernel/scalar_moves.hpp"

namespace outflank::kernel::neon {

using scalar::flips;
using scalar::legal_moves;

inline constexpr int kVectorBytes = 16;

inline void add_row(int8x16x4_t& sum, const Row& row) {
  for (int part = 0; part < 4; ++part) {
    sum.val[part] = vqaddq_s8(sum.val[part], vld1q_s8(&row.value[16 * part]));
  }
}

inline int run_network(const Row* rows, const Features& features, const Row& first, const Row& last,
                       const Head& head) {
  std::array<int8x16x4_t, kViews> inputs;
  for (int view = 0; view < kViews; ++view) {
    int8x16x4_t sum = vld1q_s8_x4(first.value.data());
    for (int pattern = 0; pattern < kPatternCount; ++pattern) {
      add_row(sum, rows[kMiddleRow[pattern] + features.index[view * kPatternCount + pattern]]);
    }
    add_row(sum, last);
    for (int part = 0; part < 4; ++part) {
      inputs[view].val[part] = vmaxq_s8(sum.val[part], vdupq_n_s8(0));
    }
  }
  int output = 0;
  for (int unit = 0; unit < kHidden; ++unit) {
    int32x4_t sums = vdupq_n_s32(0);
    for (int view = 0; view < kViews; ++view) {
      const int8x16x4_t weights = vld1q_s8_x4(&head.hidden_weights[unit][view * kRowWidth]);
      int16x8_t low = vdupq_n_s16(0);
      int16x8_t high = vdupq_n_s16(0);
      for (int part = 0; part < 4; ++part) {
        low = vmlal_s8(low, vget_low_s8(inputs[view].val[part]), vget_low_s8(weights.val[part]));
        high = vmlal_high_s8(high, inputs[view].val[part], weights.val[part]);
      }
      sums = vpadalq_s16(vpadalq_s16(sums, low), high);
    }
    const int sum = vaddvq_s32(sums) + head.hidden_bias[unit];
    output += static_cast<int>(static_cast<float>(std::max(sum, 0)) * head.output_weights[unit]);
  }
  return output;
}

}  // namespace outflank::kernel::neon

#include "engine/kernel/isa/one_lane.hpp"
