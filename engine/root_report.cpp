// Turns what RootSearch knows of its moves into a Result, at any moment of a search.
#include <algorithm>

#include "engine/root_search.hpp"

namespace outflank {

using kernel::kDisc;
using kernel::kProof;
using kernel::reaches_end;
using kernel::sign_of;

// The wanted moves, best first. In an unfinished round the proved bounds can contradict the order
// of the round before, and then they decide.
std::vector<const RootSearch::RootMove*> RootSearch::moves_to_report() const {
  std::vector<const RootMove*> moves;
  for (const RootMove& root_move : moves_) {
    const auto is_beaten = [&](const RootMove* listed) {
      return listed->bounded_score() < root_move.lower;
    };
    if (moves.size() < multipv_ || std::ranges::any_of(moves, is_beaten)) {
      moves.push_back(&root_move);
    }
  }
  std::ranges::stable_sort(moves, std::greater{}, &RootMove::bounded_score);
  return moves;
}

Line RootSearch::line_of(const RootMove& root_move) const {
  const Round round = root_move.round;
  // Only a solve claims to have reached the end of the game.
  const int deepest_estimate = std::max(board_.empties() - 1, 1);
  Line line{root_move.pv.empty() ? std::vector{root_move.move} : root_move.pv,
            static_cast<double>(root_move.bounded_score()) / kDisc, ScoreKind::kEstimate,
            std::min(round.draft, deepest_estimate)};
  if (reaches_end(round.draft)) {
    line.depth = board_.empties();
    line.confidence = kernel::confidence_percent(round.draft);
  }
  if (round.draft != kProof) {
    return line;
  }
  if (!round.wld && root_move.lower == root_move.upper) {
    line.kind = ScoreKind::kExact;
  } else if (round.wld || root_move.lower > 0 || root_move.upper < 0) {
    line.kind = ScoreKind::kWld;
  } else {  // It is only proved to lie outside the window.
    line.confidence = kernel::confidence_percent(kProof - 1);
  }
  return line;
}

void RootSearch::report(Result& result) const {
  const Score lower = std::ranges::max_element(moves_, {}, &RootMove::lower)->lower;
  const Score upper = std::ranges::max_element(moves_, {}, &RootMove::upper)->upper;
  result.lower_bound = lower / kDisc;
  result.upper_bound = upper / kDisc;

  result.lines.clear();
  const std::vector<const RootMove*> moves = moves_to_report();
  for (std::size_t index = 0; index < moves.size() && result.lines.size() < multipv_; ++index) {
    const Line& line = result.lines.emplace_back(line_of(*moves[index]));
    Bitboard twins = line.pv[0] == kPass ? 0 : allowed_ ^ bit(line.pv[0]);
    const std::size_t original = result.lines.size() - 1;
    for (const Symmetry symmetry : symmetries_) {
      Line twin = result.lines[original];
      for (Move& move : twin.pv) {
        move = transform_move(move, symmetry);
      }
      if (twins != 0 && contains(twins, twin.pv[0]) && result.lines.size() < multipv_) {
        twins ^= bit(twin.pv[0]);
        result.lines.push_back(std::move(twin));
      }
    }
  }

  // A move's own value may be proved while another move could still be better. The best line
  // stands for the position, so until that is ruled out it is an estimate.
  Line& best = result.lines.front();
  const Score score = moves.front()->bounded_score();
  if ((best.kind == ScoreKind::kExact && upper > score) ||
      (best.kind == ScoreKind::kWld && sign_of(upper) > sign_of(score))) {
    best.kind = score > 0 ? ScoreKind::kWld : ScoreKind::kEstimate;
    best.confidence = score > 0 ? 100 : kernel::confidence_percent(kProof - 1);
  }
}

}  // namespace outflank
