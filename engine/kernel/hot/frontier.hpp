// Searches a node that is one ply from the horizon.
#pragma once

#include <optional>

#include "engine/kernel/hot/evaluation.hpp"

namespace outflank::kernel::OUTFLANK_ISA {

// The network errs on a board and on its child in partly different ways, so a blend of the two is
// nearer the truth than either. A wipe-out is no estimate, and stays as it is.
inline Score blend(Score own, Score by_child) {
  if (std::abs(by_child) == kMaxScore) {
    return by_child;
  }
  return clamp_estimate(by_child - knob("optimism") + ((own - by_child) * knob("own_share") >> 5));
}

// `hint` is the table's move as a set. `own` is the board's evaluation, which only a search that
// prunes has and blends in.
inline void search_frontier(Worker& worker, Node& node, Bitboard legal, Bitboard hint,
                            std::optional<Score> own) {
  const ChildEvaluator evaluator(worker, node.board);
  History& history = worker.history_at(node.board.empties());
  const auto cuts = [&](Move move) {
    const Score score = evaluator.after(move, flips(node.board, move));
    history.learn(move, score - own.value_or(node.alpha));
    node.record(move, own ? blend(*own, score) : score);
    return node.is_cut();
  };
  if (hint != 0 && cuts(first_square(hint))) {
    return;
  }
  for (Bitboard rest = legal ^ hint; rest != 0 && !cuts(history.take_best(rest));) {
  }
}

}  // namespace outflank::kernel::OUTFLANK_ISA
