// The network of engine/network/network.hpp, in the vectors of any instruction set.
#pragma once

#include <cstring>

#include "engine/network/network.hpp"

namespace outflank::kernel::OUTFLANK_ISA {

template <class Block>
inline constexpr int kVectorsIn = sizeof(Block) / kVectorBytes;

template <class Vector, class Block>
inline Vector vector_of(const Block& block, int part) {
  Vector vector;
  std::memcpy(&vector, reinterpret_cast<const char*>(&block) + part * sizeof vector, sizeof vector);
  return vector;
}

// What `squares` add to one vector of states. Going by rows needs no branch, as going by squares
// would.
template <class Sum>
inline Int16s states_of(const ByRow<Sum>& table, Bitboard squares, int part) {
  Int16s sum{};
#pragma GCC unroll 8
  for (int row = 0; row < 8; ++row) {
    sum += vector_of<Int16s>(table[row][(squares >> (8 * row)) & 255], part);
  }
  return sum;
}

inline DiscStates disc_states(const StateTables& tables, Board board) {
  DiscStates states;
#pragma GCC unroll 8
  for (int part = 0; part < kVectorsIn<DiscStates>; ++part) {
    reinterpret_cast<Int16s*>(&states)[part] =
        states_of(tables.discs, board.player, part) - states_of(tables.discs, board.opponent, part);
  }
  return states;
}

inline DiscStates disc_states_after(const StateTables& tables, const DiscStates& before, Move move,
                                    Bitboard flipped) {
  const DiscStates& placed = tables.discs[move / 8][1U << (move % 8)];
  DiscStates states;
#pragma GCC unroll 8
  for (int part = 0; part < kVectorsIn<DiscStates>; ++part) {
    const Int16s turned = states_of(tables.discs, flipped, part);
    reinterpret_cast<Int16s*>(&states)[part] =
        -(vector_of<Int16s>(before, part) + vector_of<Int16s>(placed, part) + turned + turned);
  }
  return states;
}

inline MoveStates move_states(const StateTables& tables, Bitboard moves, Bitboard replies) {
  MoveStates states;
#pragma GCC unroll 8
  for (int part = 0; part < kVectorsIn<MoveStates>; ++part) {
    reinterpret_cast<Int16s*>(&states)[part] =
        states_of(tables.moves, moves, part) +
        states_of(tables.moves, replies, part) * vector_of<Int16s>(tables.reply_factors, part);
  }
  return states;
}

// Loading each state from memory is quicker than the compiler's picking it out of a vector.
template <class Block>
inline const Block& in_memory(const Block& block) {
  const Block* stored = &block;
  asm("" : "+r"(stored) : "m"(block));
  return *stored;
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

[[gnu::always_inline]] inline PooledViews pool_views(const Network& network,
                                                     const DiscStates& discs,
                                                     const MoveStates& moves, int empties_row,
                                                     int mobility) {
  PooledViews pooled;
#pragma GCC unroll 2
  for (int part = 0; part < kVectorsIn<Row>; ++part) {
    Int8s sums[kViews] = {};
#pragma GCC unroll 16
    for (int pattern = 0; pattern < kPatternCount; ++pattern) {
      const RowPair* const rows = &network.rows[kZeroRow[pattern]];
#pragma GCC unroll 4
      for (int turn = 0; turn < kTurns; ++turn) {
        const RowPair& row =
            rows[pattern < kDiscPatterns ? discs.state[pattern * kTurns + turn]
                                         : moves.state[(pattern - kDiscPatterns) * kTurns + turn]];
        Int8s& reflected = sums[kTurns + (turn + kTwins[pattern].turns) % kTurns];
        sums[turn] = add_saturating(sums[turn], vector_of<Int8s>(row.own, part));
        reflected = add_saturating(reflected, vector_of<Int8s>(row.twins, part));
      }
    }
    const Int8s common = add_saturating(vector_of<Int8s>(network.rows[empties_row].own, part),
                                        vector_of<Int8s>(network.rows[mobility].own, part));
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

inline Evaluation run_network(const Network& network, const StateTables& tables, Board board,
                              const DiscStates& discs) {
  const Bitboard moves = legal_moves(board);
  const Bitboard replies = legal_moves(board.passed());
  if ((moves | replies) == 0) {
    return {board.final_score() * kDisc};
  }
  const int empties = board.empties();
  const MoveStates access = move_states(tables, moves, replies);
  const PooledViews inputs = pool_views(network, in_memory(discs), in_memory(access),
                                        kFirstEmptiesRow + empties, mobility_row(moves, replies));
  const Head& head = network.heads[head_of(empties)];
  const HiddenUnits hidden = hidden_units(head, inputs);
  return {
      clamp_estimate(output_of(head.score, hidden)),
      std::clamp(output_of(head.spread, hidden) >> kSpreadShift, -kLargestSpread, kLargestSpread)};
}

inline Evaluation evaluate_board(const Network& network, Board board) {
  return run_network(network, state_tables(), board, disc_states(state_tables(), board));
}

}  // namespace outflank::kernel::OUTFLANK_ISA
