// Finds the rows of the network that a board picks, by tables. Include it after the set's own
// vectors.
#pragma once

#include "engine/kernel/isa/blocks.hpp"
#include "engine/network/network.hpp"

namespace outflank::kernel::OUTFLANK_ISA {

template <class Block>
inline constexpr int kVectorsIn = sizeof(Block) / kVectorBytes;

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

inline MoveStates move_states(const StateTables& tables, Mobility mobility) {
  MoveStates states;
#pragma GCC unroll 8
  for (int part = 0; part < kVectorsIn<MoveStates>; ++part) {
    reinterpret_cast<Int16s*>(&states)[part] = states_of(tables.moves, mobility.moves, part) +
                                               states_of(tables.moves, mobility.replies, part) *
                                                   vector_of<Int16s>(tables.reply_factors, part);
  }
  return states;
}

struct alignas(32) Inputs {
  static constexpr int kStates = kPatternCount * kTurns;

  // How many bytes a state's row is from its pattern's row for 0.
  int offset(int state) const { return offsets[state % 2][state / 2]; }

  std::array<std::array<std::int32_t, kStates / 2>, 2> offsets;  // Even states, then odd ones.
};

template <class Block>
[[gnu::always_inline]] inline void set_offsets(Inputs& inputs, int first_part,
                                               const Block& states) {
#pragma GCC unroll 8
  for (int part = 0; part < kVectorsIn<Block>; ++part) {
#pragma GCC unroll 2
    for (int odd = 0; odd < 2; ++odd) {
      const Int32s factors = Int32s{} + (std::int32_t{kRowPairBytes} << (16 * odd));
      reinterpret_cast<Int32s*>(&inputs.offsets[odd])[first_part + part] =
          multiply_pairs(vector_of<Int16s>(states, part), reinterpret_cast<Int16s>(factors));
    }
  }
}

// Reads a board, and the boards one move on from it. `mobility` is that of the board that is read.
class InputReader {
 public:
  InputReader(const StateTables& tables, Board board)
      : tables_(tables), discs_(disc_states(tables, board)) {}

  [[gnu::always_inline]] void read(Mobility mobility, Inputs& inputs) const {
    set_inputs(discs_, mobility, inputs);
  }

  [[gnu::always_inline]] void read_after(Move move, Bitboard flipped, Mobility mobility,
                                         Inputs& inputs) const {
    set_inputs(disc_states_after(tables_, discs_, move, flipped), mobility, inputs);
  }

 private:
  [[gnu::always_inline]] void set_inputs(const DiscStates& discs, Mobility mobility,
                                         Inputs& inputs) const {
    set_offsets(inputs, 0, discs);
    set_offsets(inputs, kVectorsIn<DiscStates>, move_states(tables_, mobility));
  }

  const StateTables& tables_;
  DiscStates discs_;
};

}  // namespace outflank::kernel::OUTFLANK_ISA
