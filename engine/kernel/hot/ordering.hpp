// Gives moves their merit, by evaluation and shallow searches.
#pragma once

#include "engine/kernel/hot/evaluation.hpp"
#include "engine/kernel/hot/search_fwd.hpp"

namespace outflank::kernel::OUTFLANK_ISA {

template <Goal kGoal>
inline int ordering_depth(const Node& node) {
  const int depth = kGoal == Goal::kMidgame
                        ? (node.draft - knob("ordering_draft")) / 3
                        : (node.board.empties() - 14 - (kProof - node.draft)) * 2 / 5;
  return std::max(depth, 0);
}

// The cost of a move by the number of its replies. It grows as their logarithm, because the size of
// a tree is the product of such numbers.
inline constexpr std::array<int, 24> kReplyCost{0,  14,  25,  34,  42,  49,  55,  61,
                                                66, 71,  76,  80,  84,  88,  92,  95,
                                                98, 101, 104, 107, 110, 113, 116, 119};

// The best first move is not the strongest but the one that gives the cheapest cut-off. So a score
// well above the window counts for less, and few replies count for much.
template <Goal kGoal, Window kWindow>
inline int merit_of(const Node& node, Board child, Score score) {
  const Bitboard replies = legal_moves(child);
  if constexpr (kGoal == Goal::kMidgame) {
    return score - count(replies) * knob("reply_price");
  } else {
    const Score surplus = kWindow == Window::kOpen ? 0 : std::max(score - node.beta - 6 * kDisc, 0);
    const int cost = kReplyCost[std::min(count(replies), 23)] + 4 * count(replies & kCorners);
    return score - surplus * 5 / 8 - cost * 17 / 2;
  }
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
    candidate.merit = merit_of<kGoal, kWindow>(node, child, score);
  }
}

}  // namespace outflank::kernel::OUTFLANK_ISA
