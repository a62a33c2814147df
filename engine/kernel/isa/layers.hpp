// The layers of engine/network/network.hpp, in vectors of any size. Include it after the set's own.
#pragma once

#include "engine/kernel/isa/inputs_by_table.hpp"

namespace outflank::kernel::OUTFLANK_ISA {

// Hides where an address comes from. Each load then adds its own offset, which costs nothing. The
// compiler would rather spend an instruction on a sum that two loads share.
inline const char* opaque(const void* address) {
  asm("" : "+r"(address));
  return static_cast<const char*>(address);
}

inline Int8s bytes_at(const char* aligned) {
  return *reinterpret_cast<const Int8s*>(aligned);
}

using Uint16s = std::uint16_t __attribute__((vector_size(kVectorBytes), may_alias));

inline Uint16s positive_part(Int8s bytes) {
  return reinterpret_cast<Uint16s>(bytes > 0 ? bytes : 0);
}

// Vector types lose their attributes as template arguments, so these are C arrays.
// NOLINTBEGIN(modernize-avoid-c-arrays)

// The inputs of the hidden layer, in the order of input_place().
struct PooledViews {
  Uint16s even[kVectorsIn<Row>];
  Uint16s odd[kVectorsIn<Row>];
};

struct HiddenUnits {
  static constexpr int kVectors = kHidden * sizeof(std::int32_t) / kVectorBytes;
  Int32s values[kVectors];
};

[[gnu::always_inline]] inline PooledViews pool_views(const Network& network, const Inputs& inputs,
                                                     CommonRows common_rows) {
  const char* const own = opaque(&network.rows[0].own);
  const char* const twins = opaque(&network.rows[0].twins);
  PooledViews pooled;
#pragma GCC unroll 2
  for (int part = 0; part < kVectorsIn<Row>; ++part) {
    Int8s sums[kViews] = {};
#pragma GCC unroll 16
    for (int pattern = 0; pattern < kPatternCount; ++pattern) {
      const std::ptrdiff_t first = kZeroRow[pattern] * kRowPairBytes + part * kVectorBytes;
#pragma GCC unroll 4
      for (int turn = 0; turn < kTurns; ++turn) {
        const std::ptrdiff_t offset = inputs.offset(pattern * kTurns + turn);
        Int8s& reflected = sums[kTurns + (turn + kTwins[pattern].turns) % kTurns];
        sums[turn] = add_saturating(sums[turn], bytes_at(own + offset + first));
        reflected = add_saturating(reflected, bytes_at(twins + offset + first));
      }
    }
    const Int8s common =
        add_saturating(vector_of<Int8s>(network.rows[common_rows.of_empties].own, part),
                       vector_of<Int8s>(network.rows[common_rows.of_mobility].own, part));
    pooled.even[part] = pooled.odd[part] = Uint16s{};
#pragma GCC unroll 4
    for (int turn = 0; turn < kTurns; ++turn) {
      // Two positive parts still fit a byte.
      const Uint16s both = positive_part(add_saturating(sums[turn], common)) +
                           positive_part(add_saturating(sums[kTurns + turn], common));
      pooled.even[part] += both & 255;
      pooled.odd[part] += both >> 8;
    }
  }
  return pooled;
}

// NOLINTEND(modernize-avoid-c-arrays)

[[gnu::always_inline]] inline HiddenUnits hidden_units(const Head& head,
                                                       const PooledViews& inputs) {
  using TwoInputs = std::int32_t __attribute__((may_alias));
  const auto* const pairs = reinterpret_cast<const TwoInputs*>(&in_memory(inputs));
  HiddenUnits hidden;
#pragma GCC unroll 4
  for (int part = 0; part < HiddenUnits::kVectors; ++part) {
    auto sum = vector_of<Int32s>(head.hidden_bias, part);
#pragma GCC unroll 16
    for (int pair = 0; pair < kRowWidth / 2; ++pair) {
      sum += multiply_pairs(reinterpret_cast<Int16s>(Int32s{} + pairs[pair]),
                            vector_of<Int16s>(head.hidden_weights[pair], part));
    }
    sum = (sum > 0 ? sum : 0) >> kHiddenShift;
    hidden.values[part] = sum < kLargestHidden ? sum : kLargestHidden;
  }
  return hidden;
}

[[gnu::always_inline]] inline int weighted_sum(const Output& output, const HiddenUnits& hidden) {
  Int32s sum{};
#pragma GCC unroll 4
  for (int part = 0; part < HiddenUnits::kVectors; ++part) {
    // The upper half of each unit's value is zero, so a pair gives one product.
    sum += multiply_pairs(reinterpret_cast<Int16s>(hidden.values[part]),
                          vector_of<Int16s>(output.weights, part)) >>
           kProductShift;
  }
  return sum_of_lanes(sum);
}

[[gnu::always_inline]] inline Evaluation run_head(const Head& head, const PooledViews& pooled) {
  const HiddenUnits hidden = hidden_units(head, pooled);
  return evaluation_of(head, weighted_sum(head.score, hidden), weighted_sum(head.spread, hidden));
}

}  // namespace outflank::kernel::OUTFLANK_ISA
