// The network of engine/network/network.hpp, in the vectors of any instruction set.
#pragma once

#include "engine/kernel/hot/inputs.hpp"

namespace outflank::kernel::OUTFLANK_ISA {

// Loading each number from memory is quicker than the compiler's picking it out of a vector.
template <class Block>
inline const Block& in_memory(const Block& block) {
  const Block* stored = &block;
  asm("" : "+r"(stored) : "m"(block));
  return *stored;
}

// Hides where an address comes from. Each load then adds its own offset, which costs nothing. The
// compiler would rather spend an instruction on a sum that two loads share.
inline const char* opaque(const void* address) {
  asm("" : "+r"(address));
  return static_cast<const char*>(address);
}

inline Int8s bytes_at(const char* aligned) {
  return *reinterpret_cast<const Int8s*>(aligned);
}

[[gnu::always_inline]] inline void prefetch_rows(const Network& network, const Inputs& inputs) {
  const char* const rows = opaque(&network.rows);
  const Inputs& stored = in_memory(inputs);
#pragma GCC unroll 64
  for (int state = 0; state < Inputs::kStates; ++state) {
    __builtin_prefetch(rows + kZeroRow[state / kTurns] * kRowPairBytes + stored.offset(state));
  }
}

// Vector types lose their attributes as template arguments, so these are C arrays.
// NOLINTBEGIN(modernize-avoid-c-arrays)

// The inputs of the hidden layer, in the order of input_place().
struct PooledViews {
  Int16s even[kVectorsIn<Row>];
  Int16s odd[kVectorsIn<Row>];
};

struct HiddenUnits {
  static constexpr int kVectors = kHidden * sizeof(std::int32_t) / kVectorBytes;
  Int32s values[kVectors];
};

[[gnu::always_inline]] inline PooledViews pool_views(const Network& network, const Inputs& inputs) {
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
        add_saturating(vector_of<Int8s>(network.rows[kFirstEmptiesRow + inputs.empties].own, part),
                       vector_of<Int8s>(network.rows[inputs.mobility_row].own, part));
    pooled.even[part] = pooled.odd[part] = Int16s{};
#pragma GCC unroll 8
    for (Int8s sum : sums) {
      sum = add_saturating(sum, common);
      const auto positive = reinterpret_cast<Int16s>(sum > 0 ? sum : 0);
      pooled.even[part] += positive & 255;
      pooled.odd[part] += positive >> 8;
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

[[gnu::always_inline]] inline int output_of(const Output& output, const HiddenUnits& hidden) {
  Int32s sum{};
#pragma GCC unroll 4
  for (int part = 0; part < HiddenUnits::kVectors; ++part) {
    // The upper half of each unit's value is zero, so a pair gives one product.
    sum += multiply_pairs(reinterpret_cast<Int16s>(hidden.values[part]),
                          vector_of<Int16s>(output.weights, part)) >>
           kProductShift;
  }
  return (sum_of_lanes(sum) + output.bias) >> kOutputShift;
}

inline Evaluation run_layers(const Network& network, const Inputs& inputs) {
  const Head& head = network.heads[head_of(inputs.empties)];
  const HiddenUnits hidden = hidden_units(head, pool_views(network, in_memory(inputs)));
  return {
      clamp_estimate(output_of(head.score, hidden)),
      std::clamp(output_of(head.spread, hidden) >> kSpreadShift, -kLargestSpread, kLargestSpread)};
}

[[gnu::always_inline]] inline Evaluation run_network(const Network& network,
                                                     const StateTables& tables, Board board,
                                                     const DiscStates& discs) {
  Inputs inputs;
  return read_inputs(tables, board, discs, inputs) ? run_layers(network, inputs)
                                                   : Evaluation{board.final_score() * kDisc};
}

inline Evaluation evaluate_board(const Network& network, Board board) {
  return run_network(network, state_tables(), board, disc_states(state_tables(), board));
}

}  // namespace outflank::kernel::OUTFLANK_ISA
