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
  const auto weigh = [&](Candidate& candidate, Evaluation reply) {
    history.learn(candidate.move, -reply.score - own.value_or(node.alpha));
    candidate.merit = own ? blend(*own, -reply.score) : -reply.score;
  };
  const auto cuts = [&](Move move) {
    Candidate candidate{flips(node.board, move), move, 0};
    weigh(candidate, evaluator.of_child(move, candidate.flips));
    node.record(move, candidate.merit);
    return node.is_cut();
  };
  if (hint != 0 && cuts(first_square(hint))) {
    return;
  }
  // Only the network gains from evaluating moves together.
  int tries = own && worker.job.plain == nullptr ? single_tries(*own < node.alpha) : kSquareCount;
  Bitboard rest = legal ^ hint;
  for (; tries > 0 && rest != 0; --tries) {
    if (cuts(history.take_best(rest))) {
      return;
    }
  }
  MoveList moves;
  evaluator.add_each(rest, moves, weigh);
  for (const Candidate& candidate : moves) {
    node.record(candidate.move, candidate.merit);
  }
}

}  // namespace outflank::kernel::OUTFLANK_ISA
