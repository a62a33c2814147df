// Gives moves their merit, by evaluation and shallow searches.
#pragma once

#include "engine/kernel/hot/evaluation.hpp"
#include "engine/kernel/hot/search_fwd.hpp"

namespace outflank::kernel::OUTFLANK_ISA {

TUNE(kMidSortBase, 7);
TUNE(kMidSortDiv, 3);
TUNE(kMidMob, 8);
TUNE(kEndSortBase, 15);
TUNE(kEndSortDiv, 30);
TUNE(kEndMob, 110);
TUNE(kEndMobSlope, 0);
TUNE(kEndCorner, 4);
TUNE(kEndPot, 0);
TUNE(kEndKnee, 6);
TUNE(kEndAbove, 6);
TUNE(kSortSpan, 8);
TUNE(kSortHopeless, 10);
TUNE(kSortSure, 16);

template <Goal kGoal, Window kWindow>
inline int ordering_depth(const Node& node) {
  const int depth =
      kGoal == Goal::kMidgame
          ? (node.draft - kMidSortBase) / kMidSortDiv
          : (node.board.empties() - kEndSortBase - (kProof - node.draft)) * 10 / kEndSortDiv;
  return std::max(depth, 0);
}

// Sixteen times the logarithm of one more than the number of replies, roughly.
inline constexpr std::array<int, 24> kReplyCost{0,  14,  25,  34,  42,  49,  55,  61,
                                                66, 71,  76,  80,  84,  88,  92,  95,
                                                98, 101, 104, 107, 110, 113, 116, 119};

// The best first move is not the strongest but the one that gives the cheapest cut-off. So a score
// well above the window counts for less, and few replies count for much.
template <Goal kGoal, Window kWindow>
inline int merit_of(const Node& node, Board child, Score score) {
  const Bitboard replies = legal_moves(child);
  if constexpr (kGoal == Goal::kMidgame) {
    return score - kMidMob * count(replies);
  } else {
    const Score surplus =
        kWindow == Window::kOpen ? 0 : std::max(score - node.beta - kEndKnee * kDisc, 0);
    const int cost =
        kReplyCost[std::min(count(replies), 23)] + kEndCorner * count(replies & kCorners);
    return score - surplus * (16 - kEndAbove) / 16 -
           cost * (kEndMob + kEndMobSlope * (child.empties() - 12)) / 16 -
           kEndPot * count(neighbours(child.opponent) & child.empty_squares());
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
  // Where every move will fail, their order does not matter.
  const bool is_hopeless = kWindow == Window::kNull && (best < node.alpha - kSortHopeless * kDisc ||
                                                        best > node.beta + kSortSure * kDisc);
  const int depth = is_hopeless ? 0 : ordering_depth<kGoal, kWindow>(node);
  const Score floor = std::max(std::min(best, node.beta) - kSortSpan * kDisc, -kInfinity);
  for (Candidate& candidate : moves) {
    const Board child = node.board.after(candidate.move, candidate.flips);
    Score score = candidate.merit;
    if (depth > 0 && score > floor - kSortSpan * kDisc / 2) {
      score = -search<Goal::kMidgame, Window::kOpen>(worker, child, depth, -kInfinity, -floor);
    }
    candidate.merit = merit_of<kGoal, kWindow>(node, child, score);
  }
}

}  // namespace outflank::kernel::OUTFLANK_ISA
