// Principal-variation search, for the midgame and for the upper part of the endgame.
#pragma once

#include "engine/kernel/hot/cutoffs.hpp"
#include "engine/kernel/hot/frontier.hpp"
#include "engine/kernel/hot/near_end.hpp"
#include "engine/kernel/hot/ordering.hpp"
#include "engine/kernel/team.hpp"

namespace outflank::kernel::OUTFLANK_ISA {

inline constexpr std::uint64_t kLongNearEndNodes = 50'000;
inline constexpr Draft kLeastChildLookupDraft = 5;  // Of the midgame.

// solve_small() cannot be stopped, so close to a node limit it gets only the very last empties.
inline bool is_small(const Worker& worker, int empties) {
  const bool has_room = worker.nodes + kLongNearEndNodes < worker.job.node_limit;
  return empties >= 3 && empties <= (has_room ? kMostGuidedEmpties : kFewEmpties);
}

// Whether solving a midgame node takes no longer than evaluating the boards below it.
inline bool is_cheap_to_solve(const Worker& worker, int empties, Draft draft) {
  return empties <=
             knob("solved_empties") + plies_beyond_end(draft, empties) / knob("solved_sooner") &&
         empties - draft <= knob("solved_gap") && is_small(worker, empties);
}

template <Goal kGoal>
constexpr Draft child_draft(Draft draft) {
  return kGoal == Goal::kMidgame ? draft - 1 : draft;
}

// Any move but the first is expected to fail, which a null window proves most cheaply.
template <Goal kGoal, Window kWindow>
Score search_later_move(Worker& worker, const Node& node, const Candidate& candidate) {
  const Board child = node.board.after(candidate.move, candidate.flips);
  const Draft draft = child_draft<kGoal>(node.draft);
  if (kGoal == Goal::kMidgame && node.draft >= knob("reduced_draft") &&
      worker.job.probcut != nullptr) {
    // A move that looks too weak has to show its worth in a shallower search first.
    const Score shortfall = node.alpha + evaluate(worker, child).score;
    if (shortfall > knob("first_reduction")) {
      const int reduction = shortfall > knob("second_reduction") && draft > 3 ? 2 : 1;
      const Score reduced = -search<kGoal, Window::kNull>(worker, child, draft - reduction,
                                                          -node.alpha - 1, -node.alpha);
      if (reduced <= node.alpha) {
        return reduced;
      }
    }
  }
  const Score score =
      -search<kGoal, Window::kNull>(worker, child, draft, -node.alpha - kStep<kGoal>, -node.alpha);
  if (kWindow == Window::kOpen && score > node.alpha && score < node.beta) {
    return -search<kGoal, Window::kOpen>(worker, child, draft, -node.beta, -node.alpha);
  }
  return score;
}

template <Goal kGoal, Window kWindow>
inline void search_first_move(Worker& worker, Node& node, const Candidate& candidate) {
  node.record(candidate.move,
              -search<kGoal, kWindow>(worker, node.board.after(candidate.move, candidate.flips),
                                      child_draft<kGoal>(node.draft), -node.beta, -node.alpha));
}

template <Goal kGoal, Window kWindow>
inline void search_later_moves(Worker& worker, Node& node, MoveList& moves) {
  const bool is_shared = is_worth_sharing(worker.job, node.board, node.draft);
  while (!moves.empty() && !node.is_cut() && !worker.is_aborted()) {
    if (is_shared && moves.size() > 1) {
      worker.team.split(worker, node, moves, search_later_move<kGoal, kWindow>);
      return;
    }
    const Candidate candidate = moves.take_best();
    node.record(candidate.move, search_later_move<kGoal, kWindow>(worker, node, candidate));
  }
}

// `hint` is the table's move as a set: one square or none.
template <Goal kGoal, Window kWindow>
inline void search_moves(Worker& worker, Node& node, Bitboard legal, Bitboard hint) {
  const int empties = node.board.empties();
  const bool children_use_table = kGoal == Goal::kMidgame || empties > kMostGuidedEmpties + 1;
  MoveList moves;
  for (const Move move : Squares(legal ^ hint)) {
    const Bitboard flipped = flips(node.board, move);
    moves.add(move, flipped);
    if (children_use_table) {
      const Board child = node.board.after(move, flipped);
      worker.job.table->prefetch(child);
      CachedEvaluation(worker, child).prefetch();
    }
  }
  if (kWindow == Window::kNull &&
      (kGoal == Goal::kMidgame ? node.draft >= kLeastChildLookupDraft
                               : empties > kMostGuidedEmpties) &&
      cut_by_child(worker, node, moves, child_draft<kGoal>(node.draft))) {
    return;
  }

  // The table's move often cuts, and then the others need no order.
  if (hint != 0) {
    const Move move = first_square(hint);
    search_first_move<kGoal, kWindow>(worker, node, {flips(node.board, move), move, 0});
    if (node.is_cut() || worker.is_aborted()) {
      return;
    }
  }
  order_moves<kGoal, kWindow>(worker, node, moves);
  if (hint == 0) {
    search_first_move<kGoal, kWindow>(worker, node, moves.take_best());
  }

  search_later_moves<kGoal, kWindow>(worker, node, moves);
}

// A null-window node of a midgame search that prunes. Most of these end with their first move, or
// have only moves that ProbCut refutes at once. `own` is the board's evaluation.
inline void search_selectively(Worker& worker, Node& node, Bitboard legal, Bitboard hint,
                               Score own) {
  bool has_searched = false;
  const auto ends_with = [&](Candidate first) {
    has_searched = true;
    search_first_move<Goal::kMidgame, Window::kNull>(worker, node, first);
    return node.is_cut() || worker.is_aborted();
  };
  if (hint != 0 && ends_with({flips(node.board, first_square(hint)), first_square(hint), 0})) {
    return;
  }
  const int empties = node.board.empties();
  const ChildEvaluator evaluator(worker, node.board);
  History& history = worker.history_at(empties);
  Bitboard refuted = 0;  // The merit of such a move is the most that it is worth.
  const auto weigh = [&](Candidate& candidate, Evaluation reply) {
    candidate.merit = -reply.score;
    history.learn(candidate.move, candidate.merit - own);
    const Score most =
        candidate.merit +
        worker.job.probcut->margins(node.draft - 1, empties - 1, reply.spread).evaluation;
    if (most >= node.alpha) {
      worker.job.table->prefetch(node.board.after(candidate.move, candidate.flips));
    } else {
      refuted |= bit(candidate.move);
      candidate.merit = candidate.merit == -kMaxScore ? candidate.merit : most;
    }
  };
  MoveList moves;
  Bitboard rest = legal ^ hint;
  for (int tries = single_tries(own < node.alpha); tries > 0 && rest != 0 && !has_searched;
       --tries) {
    const Move move = history.take_best(rest);
    Candidate candidate{flips(node.board, move), move, 0};
    weigh(candidate, evaluator.of_child(move, candidate.flips));
    if (candidate.merit < node.beta + knob("sure_lead") * node.draft) {
      moves.add(move, candidate.flips, candidate.merit);
    } else if (ends_with(candidate)) {
      return;
    }
  }
  evaluator.add_each(rest, moves, weigh);
  moves.erase_if([&](Candidate candidate) {
    const bool is_refuted = contains(refuted, candidate.move);
    node.record(candidate.move, is_refuted ? candidate.merit : -kInfinity);
    return is_refuted;
  });
  if (moves.empty() ||
      (node.draft >= kLeastChildLookupDraft && cut_by_child(worker, node, moves, node.draft - 1))) {
    return;
  }
  if (has_searched || !ends_with(moves.take_best())) {
    search_later_moves<Goal::kMidgame, Window::kNull>(worker, node, moves);
  }
}

template <Goal kGoal, Window kWindow>
Score search(Worker& worker, Board board, Draft draft, Score alpha, Score beta) {
  constexpr bool kIsEndgame = kGoal == Goal::kEndgame;
  const int empties = board.empties();
  if (!kIsEndgame && draft == 0) {
    ++worker.nodes;
    ++worker.leaves;
    return evaluate(worker, board).score;
  }
  if (worker.team.must_stop(worker)) {
    return alpha;
  }
  if (kIsEndgame && kWindow == Window::kNull && is_small(worker, empties)) {
    return solve_small<kMostGuidedEmpties>(worker, board, alpha / kDisc, empties) * kDisc;
  }
  ++worker.nodes;
  if (kIsEndgame && empties < kLeastSelectiveEmpties) {
    draft = kProof;
  }

  // 1. A pass costs no depth, so that depth and empties go down together.
  const Bitboard legal = legal_moves(board);
  if (legal == 0) {
    if (legal_moves(board.passed()) == 0) {
      ++worker.leaves;
      return board.final_score() * kDisc;
    }
    return -search<kGoal, kWindow>(worker, board.passed(), draft, -beta, -alpha);
  }

  // 2. The table. With an open window only a proof ends the search here, since a hit would cut the
  // principal line short. The board is evaluated while its entry comes from memory.
  worker.job.table->prefetch(board);
  const bool prunes = draft != kProof && worker.job.probcut != nullptr;
  const Evaluation own =
      prunes && (kWindow == Window::kNull || draft == 1) ? evaluate(worker, board) : Evaluation{};
  const std::optional<Entry> entry = worker.job.table->find(board);
  if (entry && entry->reaches(kWindow == Window::kNull ? draft : kProof) &&
      entry->settles(alpha, beta)) {
    return entry->score;
  }

  // 3. Cut-offs that need no move.
  Node node{board, draft, alpha, beta};
  if constexpr (kIsEndgame) {
    const Score ceiling = stability_ceiling(worker, board, empties, alpha / kDisc) * kDisc;
    if (ceiling <= alpha) {
      return ceiling;
    }
  }
  if (kWindow == Window::kNull && prunes) {
    if (const std::optional<Score> guess = probable_cut<kGoal>(worker, node, own)) {
      return *guess;
    }
  }

  if (!kIsEndgame && prunes && is_cheap_to_solve(worker, empties, draft)) {
    --worker.nodes;  // The solver counts it.
    return clamp_estimate(search<Goal::kEndgame, kWindow>(
        worker, board, kProof, floor_to_final(alpha), -floor_to_final(-beta)));
  }

  // 4. The moves. A midgame search leaves its best move, which is often not the easiest to prove.
  const bool has_hint =
      entry && (!kIsEndgame || kWindow == Window::kOpen || reaches_end(entry->draft));
  const Bitboard hint = has_hint ? bit(entry->move) & legal : 0;
  if (!kIsEndgame && draft == 1) {
    search_frontier(worker, node, legal, hint, prunes ? std::optional(own.score) : std::nullopt);
  } else if (!kIsEndgame && kWindow == Window::kNull && prunes) {
    search_selectively(worker, node, legal, hint, own.score);
  } else {
    search_moves<kGoal, kWindow>(worker, node, legal, hint);
  }
  if (!worker.is_aborted()) {
    worker.job.table->store(board, draft, node.best, bound_of(node.best, alpha, beta),
                            node.best_move);
  }
  return node.best;
}

template <Goal kGoal>
inline Score search_for(Worker& worker, Board board, Draft draft, Score alpha, Score beta) {
  return beta - alpha == kStep<kGoal>
             ? search<kGoal, Window::kNull>(worker, board, draft, alpha, beta)
             : search<kGoal, Window::kOpen>(worker, board, draft, alpha, beta);
}

inline Score search_window(Worker& worker, Board board, Draft draft, Score alpha, Score beta) {
  return reaches_end(draft) ? search_for<Goal::kEndgame>(worker, board, draft, alpha, beta)
                            : search_for<Goal::kMidgame>(worker, board, draft, alpha, beta);
}

}  // namespace outflank::kernel::OUTFLANK_ISA
