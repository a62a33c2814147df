// The primitives of portable.hpp in NEON. Moves and flips stay scalar: AArch64 shifts an operand
// for free and counts leading zeros in one instruction, which two lanes of NEON cannot.
#pragma once

#include <arm_neon.h>

#include "engine/rules/scalar_moves.hpp"

namespace outflank::kernel::neon {

using scalar::flips;
using scalar::legal_moves;

inline constexpr int kVectorBytes = 16;
using Int8s = std::int8_t __attribute__((vector_size(kVectorBytes), may_alias));
using Int16s = std::int16_t __attribute__((vector_size(kVectorBytes), may_alias));
using Int32s = std::int32_t __attribute__((vector_size(kVectorBytes), may_alias));

inline Int8s add_saturating(Int8s a, Int8s b) {
  return vqaddq_s8(a, b);
}

inline Int32s multiply_pairs(Int16s a, Int16s b) {
  return vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b));
}

inline int sum_of_lanes(Int32s lanes) {
  return vaddvq_s32(lanes);
}

}  // namespace outflank::kernel::neon

#include "engine/kernel/isa/layers.hpp"
#include "engine/kernel/isa/one_lane.hpp"
