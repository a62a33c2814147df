// Gives moves their merit, by evaluation and shallow searches.
#pragma once

#include "engine/kernel/hot/ease.hpp"
#include "engine/kernel/hot/search_fwd.hpp"

namespace outflank::kernel::OUTFLANK_ISA {

inline constexpr Score kReplyPrice = kDisc / 4;
// A move that looks this much worse than the best gets only a bound from its shallow search.
inline constexpr Score kOrderedSpan = 8 * kDisc;
// Where the best move looks this far below or above the window, the order hardly matters.
inline constexpr Score kSureToFail = 10 * kDisc;
inline constexpr Score kSureToCut = 16 * kDisc;

// With ProbCut, the midgame's trees are too narrow to repay shallow searches.
template <Goal kGoal>
inline int ordering_depth(const Worker& worker, const Node& node) {
  if (kGoal == Goal::kMidgame) {
    return worker.job.probcut == nullptr ? (node.draft - 9) / 3 : 0;
  }
  return (node.board.empties() - 14 - (kProof - node.draft)) * 2 / 5;
}

// Few replies make a smaller tree, and so they count beside the score.
template <Goal kGoal>
inline int merit_of(Board child, Score score) {
  return score -
         (kGoal == Goal::kMidgame ? count(legal_moves(child)) * kReplyPrice : reply_cost(child));
}

template <Goal kGoal, Window kWindow>
void order_moves(Worker& worker, const Node& node, MoveList& moves) {
  if (moves.size() < 2) {
    return;
  }
  const ChildEvaluator evaluator(worker, node.board);
  Score best = -kInfinity;
  evaluator.of_each(moves, [&best](Candidate& candidate, Evaluation reply) {
    candidate.merit = -reply.score;
    best = std::max(best, candidate.merit);
  });
  if constexpr (kGoal == Goal::kEndgame && kWindow == Window::kNull) {
    order_by_ease(worker, node, moves);
    return;
  }
  const bool is_settled = kWindow == Window::kNull &&
                          (best < node.alpha - kSureToFail || best > node.beta + kSureToCut);
  const int depth = is_settled ? 0 : ordering_depth<kGoal>(worker, node);
  const Score floor = std::max(std::min(best, node.beta) - kOrderedSpan, -kInfinity);
  for (Candidate& candidate : moves) {
    const Board child = node.board.after(candidate.move, candidate.flips);
    Score score = candidate.merit;
    if (depth > 0 && score > floor - kOrderedSpan / 2) {
      score = -search<Goal::kMidgame, Window::kOpen>(worker, child, depth, -kInfinity, -floor);
    }
    candidate.merit = merit_of<kGoal>(child, score);
  }
}

}  // namespace outflank::kernel::OUTFLANK_ISA
