// Ways to settle a null-window node without searching its moves.
#pragma once

#include "engine/kernel/hot/evaluation.hpp"
#include "engine/kernel/hot/search_fwd.hpp"

namespace outflank::kernel::OUTFLANK_ISA {

// Guesses the outcome from the evaluation or a shallow search.
template <Goal kGoal>
[[gnu::always_inline]] inline std::optional<Score> probable_cut(Worker& worker, const Node& node,
                                                                Evaluation evaluation) {
  ProbCut::Margins margins =
      worker.job.probcut->margins(node.draft, node.board.empties(), evaluation.spread);
  const Score middle = (node.alpha + node.beta) / 2;
  const Score lead = evaluation.score - middle;
  if (kGoal == Goal::kMidgame && lead < 0) {
    margins.evaluation = margins.evaluation * knob("loss_caution") >> 7;
    margins.probe = margins.probe * knob("loss_caution") >> 7;
  }
  if (std::abs(lead) > margins.evaluation) {
    // The bound is widened by what the lead has beyond the margin, so that the table's entries can
    // settle other windows too.
    const Score spare = kGoal == Goal::kMidgame ? std::abs(lead) - margins.evaluation - 1 : 0;
    return lead > 0 ? node.beta + spare : node.alpha - spare;
  }
  if (margins.probe_depth == 0) {
    return std::nullopt;
  }
  const Score gate = margins.probe * knob("probe_gate") / 100;
  const Score high = middle + margins.probe;
  if (lead >= gate && high < kMaxScore &&
      search<Goal::kMidgame, Window::kNull>(worker, node.board, margins.probe_depth, high - 1,
                                            high) >= high) {
    return node.beta;
  }
  const Score low = middle - margins.probe;
  if (lead < -gate && low > -kMaxScore &&
      search<Goal::kMidgame, Window::kNull>(worker, node.board, margins.probe_depth, low,
                                            low + 1) <= low) {
    return node.alpha;
  }
  return std::nullopt;
}

// Enhanced transposition cut-off: the table may already hold a child that refutes the node.
inline bool cut_by_child(Worker& worker, Node& node, MoveList& moves, Draft child_draft) {
  for (const Candidate& candidate : moves) {
    const auto entry = worker.job.table->find(node.board.after(candidate.move, candidate.flips));
    if (entry && entry->reaches(child_draft) && entry->is_at_most(-node.beta)) {
      ++worker.nodes;
      node.record(candidate.move, -entry->score);
      return true;
    }
  }
  return false;
}

}  // namespace outflank::kernel::OUTFLANK_ISA
