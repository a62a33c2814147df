// What any weights make of a board, without a search.
#pragma once

#include "engine/kernel/kernel.hpp"
#include "engine/network/version1.hpp"

namespace outflank::train {

inline kernel::Evaluation evaluate(const Weights& weights, Board board) {
  static const kernel::Kernel& kernel = kernel::kernel_for(Cpu::kAuto);
  if (weights.network) {
    return kernel.evaluate(*weights.network, board);
  }
  return {board.is_over() ? board.final_score() * kernel::kDisc
                          : kernel::clamp_estimate(weights.version1->evaluate(board))};
}

}  // namespace outflank::train
