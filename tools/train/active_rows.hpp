// Finds the rows of the network that a board picks. Always inlined, for the reason that
// float_row.hpp gives.
#pragma once

#include <array>

#include "engine/kernel/kernel.hpp"
#include "engine/rules/symmetry.hpp"

namespace outflank::train {

struct ActiveRows {
  std::array<std::array<int, kernel::kPatternCount>, kernel::kViews> of_views;
  std::array<int, 2> common;  // For the numbers of empties and of moves.
};

template <class Sum>
[[gnu::always_inline]] inline Sum states_of(const kernel::ByRow<Sum>& table, Bitboard squares) {
  Sum sum{};
  for (int row = 0; row < 8; ++row) {
    const Sum& part = table[row][(squares >> (8 * row)) & 255];
    for (std::size_t i = 0; i < sum.state.size(); ++i) {
      sum.state[i] = static_cast<std::int16_t>(sum.state[i] + part.state[i]);
    }
  }
  return sum;
}

// The last four views are the four turns of the mirrored board.
[[gnu::always_inline]] inline ActiveRows active_rows(Board board) {
  using kernel::kTurns;
  constexpr Symmetry kMirror = 1;
  static const kernel::Kernel& kernel = kernel::kernel_for(Cpu::kAuto);
  static const kernel::StateTables& tables = kernel::state_tables();
  const Bitboard moves = kernel.legal_moves(board);
  const Bitboard replies = kernel.legal_moves(board.passed());
  ActiveRows active;
  const kernel::CommonRows common(board.empties(), {moves, replies});
  active.common = {common.of_empties, common.of_mobility};
  for (const Symmetry side : {0, kMirror}) {
    const auto own = states_of(tables.discs, transform_squares(board.player, side));
    const auto other = states_of(tables.discs, transform_squares(board.opponent, side));
    const auto own_moves = states_of(tables.moves, transform_squares(moves, side));
    const auto other_moves = states_of(tables.moves, transform_squares(replies, side));
#pragma GCC unroll 16
    for (int pattern = 0; pattern < kernel::kPatternCount; ++pattern) {
      for (int turn = 0; turn < kTurns; ++turn) {
        const int lane = pattern % kernel::kDiscPatterns * kTurns + turn;
        const int state = pattern < kernel::kDiscPatterns
                              ? own.state[lane] - other.state[lane]
                              : own_moves.state[lane] +
                                    other_moves.state[lane] * tables.reply_factors.state[lane];
        active.of_views[side * kTurns + turn][pattern] = kernel::kZeroRow[pattern] + state;
      }
    }
  }
  return active;
}

}  // namespace outflank::train
