// The legal moves of one board in each lane. Include it after the set's own `Lanes`.
#pragma once

#include "engine/rules/rays.hpp"

namespace outflank::kernel::OUTFLANK_ISA {

// As scalar::past_runs(), which is not compiled for these registers.
template <int kStep>
[[gnu::always_inline]] inline Lanes past_runs(Lanes player, Lanes runs) {
  const Lanes pairs = runs & (runs << kStep);
  Lanes up = runs & (player << kStep);
  Lanes down = runs & (player >> kStep);
  up |= runs & (up << kStep);
  down |= runs & (down >> kStep);
#pragma GCC unroll 2
  for (int round = 0; round < 2; ++round) {
    up |= pairs & (up << (2 * kStep));
    down |= (pairs >> kStep) & (down >> (2 * kStep));
  }
  return (up << kStep) | (down >> kStep);
}

[[gnu::always_inline]] inline Lanes legal_moves_in_lanes(Lanes player, Lanes opponent) {
  const Lanes inner = opponent & kInnerColumns;
  return (past_runs<1>(player, inner) | past_runs<8>(player, opponent) |
          past_runs<9>(player, inner) | past_runs<7>(player, inner)) &
         ~(player | opponent);
}

}  // namespace outflank::kernel::OUTFLANK_ISA
