// The primitives in plain C++. Every instruction set provides these, with the same results.
#pragma once

#include "engine/rules/scalar_moves.hpp"

namespace outflank::kernel::portable {

using scalar::flips;
using scalar::legal_moves;

inline constexpr int kVectorBytes = 16;
using Int8s = std::int8_t __attribute__((vector_size(kVectorBytes), may_alias));
using Int16s = std::int16_t __attribute__((vector_size(kVectorBytes), may_alias));
using Int32s = std::int32_t __attribute__((vector_size(kVectorBytes), may_alias));

inline Int8s add_saturating(Int8s a, Int8s b) {
  using Wrapping = std::uint8_t __attribute__((vector_size(kVectorBytes)));
  const auto sum = std::bit_cast<Int8s>(std::bit_cast<Wrapping>(a) + std::bit_cast<Wrapping>(b));
  // A sum has overflowed if its sign differs from that of both its terms.
  const Int8s limit = std::bit_cast<Int8s>(a < 0) ^ INT8_MAX;
  return ((a ^ sum) & (b ^ sum)) < 0 ? limit : sum;
}

// Multiplies lane by lane, and adds each two neighbouring products.
inline Int32s multiply_pairs(Int16s a, Int16s b) {
  Int32s sums{};
  for (int i = 0; i < kVectorBytes / 4; ++i) {
    sums[i] = a[2 * i] * b[2 * i] + a[2 * i + 1] * b[2 * i + 1];
  }
  return sums;
}

inline int sum_of_lanes(Int32s lanes) {
  return lanes[0] + lanes[1] + lanes[2] + lanes[3];
}

}  // namespace outflank::kernel::portable

#include "engine/kernel/isa/layers.hpp"
#include "engine/kernel/isa/one_lane.hpp"
