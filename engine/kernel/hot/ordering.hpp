// Gives moves their merit, by evaluation and shallow searches.
#pragma once

#include "engine/kernel/hot/ease.hpp"
#include "engine/kernel/hot/search_fwd.hpp"

namespace outflank::kernel::OUTFLANK_ISA {

template <Goal kGoal>
inline int ordering_depth(const Node& node) {
  const int depth = kGoal == Goal::kMidgame
                        ? (node.draft - knob("ordering_draft")) / 3
                        : (node.board.empties() - 14 - (kProof - node.draft)) * 2 / 5;
  return std::max(depth, 0);
}

// Few replies make a smaller tree, and so they count beside the score.
template <Goal kGoal>
inline int merit_of(Board child, Score score) {
  return score - (kGoal == Goal::kMidgame ? count(legal_moves(child)) * knob("reply_price")
                                          : reply_cost(child));
}

template <Goal kGoal, Window kWindow>
void order_moves(Worker& worker, const Node& node, MoveList& moves) {
  if (moves.size() < 2) {
    return;
  }
  const ChildEvaluator evaluator(worker, node.board);
  Score best = -kInfinity;
  for (Candidate& candidate : moves) {
    candidate.merit = evaluator.after(candidate.move, candidate.flips);
    best = std::max(best, candidate.merit);
  }
  if constexpr (kGoal == Goal::kEndgame && kWindow == Window::kNull) {
    order_by_ease(worker, node, moves);
    return;
  }
  const bool is_settled = kWindow == Window::kNull && (best < node.alpha - knob("sure_to_fail") ||
                                                       best > node.beta + knob("sure_to_cut"));
  const int depth = is_settled ? 0 : ordering_depth<kGoal>(node);
  const Score floor = std::max(std::min(best, node.beta) - knob("ordered_span"), -kInfinity);
  for (Candidate& candidate : moves) {
    const Board child = node.board.after(candidate.move, candidate.flips);
    Score score = candidate.merit;
    if (depth > 0 && score > floor - knob("ordered_span") / 2) {
      score = -search<Goal::kMidgame, Window::kOpen>(worker, child, depth, -kInfinity, -floor);
    }
    candidate.merit = merit_of<kGoal>(child, score);
  }
}

}  // namespace outflank::kernel::OUTFLANK_ISA
