// Orders the moves of a solve by how cheaply each is expected to give a cut-off.
//
// To prove a cut-off, the solver needs an answer to every reply. So unlike minimax, this look-ahead
// lets all replies count, and the more so the harder their answers look. An ease is in the units of
// a score, and more is better. The constants are tuned on solves of the engine's own games.
#pragma once

#include "engine/kernel/hot/evaluation.hpp"
#include "engine/kernel/hot/guide.hpp"
#include "engine/kernel/team.hpp"

namespace outflank::kernel::OUTFLANK_ISA {

// What leaving so many replies takes from a move's ease. It grows as their logarithm, because the
// size of a tree is the product of such numbers.
inline constexpr std::array<Score, 24> kReplyCost{0,   86,  154, 209, 258, 301, 339, 376,
                                                  406, 437, 468, 492, 517, 542, 566, 585,
                                                  604, 622, 640, 659, 677, 696, 714, 732};
inline constexpr Score kCornerReplyCost = 25;
inline constexpr Score kSafeLead = 8 * kDisc;  // Any further lead counts for less.
inline constexpr Score kLeastEase = -8 * kInfinity;
inline constexpr int kEvaluatedAnswers = 3;

inline Score reply_cost(Board child) {
  const Bitboard replies = legal_moves(child);
  return kReplyCost[std::min(count(replies), 23)] + kCornerReplyCost * count(replies & kCorners);
}

// Of a move that leads to `child`, and is evaluated `lead` above the window.
inline Score plain_ease(Board child, Score lead) {
  return lead - std::max(lead - kSafeLead, 0) * 9 / 20 + std::min(lead, 0) / 5 - reply_cost(child);
}

// A little less than the lesser of the two, if they are close.
inline Score soft_minimum(Score a, Score b) {
  constexpr Score kReach = 21 * kDisc;
  const Score nearness = std::max(kReach - std::abs(a - b), 0);
  return std::min(a, b) - nearness * nearness / (4 * kReach);
}

inline Score ease_ahead(Worker& worker, Board child, Score ease, Score beta, int rounds);

// The ease of the move that looks easiest among the guide's first few.
inline Score ease_of_answer(Worker& worker, Board board, Score beta, int rounds) {
  const Bitboard legal = legal_moves(board);
  if (legal == 0) {
    return plain_ease(board.passed(), evaluate(worker, board).score - beta);
  }
  const PlayedPricer price_of(*worker.job.guide, board);
  MoveList moves;
  for (const Move move : Squares(legal)) {
    const Bitboard flipped = flips(board, move);
    moves.add(move, flipped, -price_of(move, board.after(move, flipped)));
  }
  const ChildEvaluator evaluator(worker, board);
  Score best = kLeastEase;
  Board easiest;
  for (int left = std::min(moves.size(), kEvaluatedAnswers); left > 0; --left) {
    const Candidate answer = moves.take_best();
    const Board child = board.after(answer.move, answer.flips);
    const Score score = -evaluator.of_child(answer.move, answer.flips).score;
    const Score ease = plain_ease(child, score - beta) + answer.merit;
    if (ease > best) {
      best = ease;
      easiest = child;
    }
  }
  return rounds == 0 ? best : ease_ahead(worker, easiest, best, beta, rounds);
}

// Improves on the `ease` of the move to `child`, by looking `rounds` replies and answers ahead.
inline Score ease_ahead(Worker& worker, Board child, Score ease, Score beta, int rounds) {
  if (worker.team.must_stop(worker)) {
    return ease;
  }
  const Bitboard replies = legal_moves(child);
  Score ahead = -kLeastEase;
  if (replies == 0) {
    ahead = ease_of_answer(worker, child.passed(), beta, rounds - 1);
  } else {
    for (const Move reply : Squares(replies)) {
      ++worker.nodes;
      const Board board = child.after(reply, flips(child, reply));
      ahead = soft_minimum(ahead, ease_of_answer(worker, board, beta, rounds - 1));
    }
    // The soft minimum alone would make too much of the number of replies.
    ahead += 6 * kDisc - 15 * kDisc / 2 / count(replies);
  }
  return (ease + 4 * ahead) / 5;
}

// The look-ahead has one round at 17 empties, and another for every three more. A
// selective solve has a smaller tree, so it looks a little less far.
inline int rounds_ahead(const Node& node) {
  const int halves = 2 * (node.board.empties() - 17) - (kProof - node.draft);
  return halves < 0 ? 0 : 1 + halves / 6;
}

// The moves come with their evaluations as merits. Each round looks further ahead, at fewer of
// them.
inline void order_by_ease(Worker& worker, const Node& node, MoveList& moves) {
  Score lead = -kInfinity - node.beta;
  Score easiest = kLeastEase;
  const PlayedPricer price_of(*worker.job.guide, node.board);
  for (Candidate& candidate : moves) {
    const Board child = node.board.after(candidate.move, candidate.flips);
    lead = std::max(lead, candidate.merit - node.beta);
    candidate.merit =
        plain_ease(child, candidate.merit - node.beta) - price_of(candidate.move, child) * 7 / 2;
    easiest = std::max(easiest, candidate.merit);
  }
  const int rounds = rounds_ahead(node);
  if (lead < -kDisc - rounds * 3 * kDisc / 2) {
    return;  // Every move will probably fail, so their order does not matter.
  }
  for (int round = 1; round <= rounds && !worker.is_aborted(); ++round) {
    const Score floor = easiest - 11 * kDisc / (round + 1) - (rounds - round) * kDisc;
    int rivals = 0;
    for (const Candidate& candidate : moves) {
      rivals += static_cast<int>(candidate.merit >= floor);
    }
    if (rivals < 2) {
      return;
    }
    easiest = kLeastEase;
    for (Candidate& candidate : moves) {
      candidate.merit = candidate.merit < floor
                            ? candidate.merit + 2 * kLeastEase
                            : ease_ahead(worker, node.board.after(candidate.move, candidate.flips),
                                         candidate.merit, node.beta, round);
      easiest = std::max(easiest, candidate.merit);
    }
  }
}

}  // namespace outflank::kernel::OUTFLANK_ISA
