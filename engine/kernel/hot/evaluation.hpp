// Scores a board without searching.
#pragma once

#include <span>

#include "engine/kernel/hot/network.hpp"
#include "engine/kernel/worker.hpp"

namespace outflank::kernel::OUTFLANK_ISA {

inline Evaluation plain_evaluation(const PlainEvaluation& plain, Board board) {
  if (legal_moves(board) == 0 && legal_moves(board.passed()) == 0) {
    return {board.final_score() * kDisc};
  }
  return {clamp_estimate(plain(board))};
}

// A board's place in the thread's cache of evaluations. Deepening, ordering and ProbCut all come
// back to the same boards. A slot has 40 bits of the hash, 8 for the spread and 16 for the score.
class CachedEvaluation {
 public:
  CachedEvaluation(Worker& worker, Board board)
      : hash_(BoardHash{}(board)), slot_(worker.evaluated[hash_ >> (worker.cache_shift - 1)]) {}

  void prefetch() const { __builtin_prefetch(&slot_); }
  bool is_known() const { return slot_ >> 24 == check_bits(); }
  Evaluation get() const {
    return {static_cast<std::int16_t>(slot_), static_cast<std::int8_t>(slot_ >> 16)};
  }
  Evaluation set(Evaluation evaluation) {
    slot_ = check_bits() << 24 | std::uint64_t{static_cast<std::uint8_t>(evaluation.spread)} << 16 |
            static_cast<std::uint16_t>(evaluation.score);
    return evaluation;
  }

 private:
  // The hash's highest bits choose the slot, and its lowest are poorly mixed.
  std::uint64_t check_bits() const { return hash_ << 15 >> 24; }

  std::uint64_t hash_;
  std::uint64_t& slot_;
};

// The caller counts the node.
inline Evaluation evaluate(Worker& worker, Board board) {
  if (worker.job.plain != nullptr) {
    return plain_evaluation(*worker.job.plain, board);
  }
  CachedEvaluation cached(worker, board);
  if (cached.is_known()) {
    return cached.get();
  }
  return cached.set(run_network(*worker.job.network, worker.state_tables, board));
}

// How many moves a node evaluates one by one, in the hope of a cut-off, before the rest together.
constexpr int single_tries(bool looks_lost) {
  return looks_lost ? 1 : 3;
}

// Evaluates the boards one move on from a parent, updating the parent's states for each.
class ChildEvaluator {
 public:
  ChildEvaluator(Worker& worker, Board parent)
      : worker_(worker), parent_(parent), reader_(worker.state_tables, parent) {}

  // For the child's mover. Counts the node.
  Evaluation of_child(Move move, Bitboard flipped) const {
    ++worker_.nodes;
    ++worker_.leaves;
    const Board child = parent_.after(move, flipped);
    if (worker_.job.plain != nullptr) {
      return plain_evaluation(*worker_.job.plain, child);
    }
    CachedEvaluation cached(worker_, child);
    if (cached.is_known()) {
      return cached.get();
    }
    const Mobility mobility = mobility_of(child);
    Inputs inputs;
    reader_.read_after(move, flipped, mobility, inputs);
    return cached.set(run_layers(*worker_.job.network, child, mobility, inputs));
  }

  // Calls take(candidate, of_child(...)) for each, in an order that depends on the cache. It is
  // quicker than a loop would be, because the children wait for their rows all at once.
  template <class Take>
  [[gnu::noinline]] void of_each(std::span<Candidate> candidates, Take take) const {
    if (worker_.job.plain != nullptr) {
      for (Candidate& candidate : candidates) {
        take(candidate, of_child(candidate.move, candidate.flips));
      }
      return;
    }
    worker_.nodes += candidates.size();
    worker_.leaves += candidates.size();
    Children unknown;
    for (Candidate& candidate : candidates) {
      const Board child = parent_.after(candidate.move, candidate.flips);
      if (const CachedEvaluation cached(worker_, child); cached.is_known()) {
        take(candidate, cached.get());
      } else {
        unknown.add(candidate, child);
      }
    }
    run_network(*worker_.job.network, reader_, parent_.empties() - 1, unknown,
                [&](Candidate& candidate, Board child, Evaluation evaluation) {
                  take(candidate, CachedEvaluation(worker_, child).set(evaluation));
                });
  }

  // Adds the moves to the list, and calls of_each() for them.
  template <class Take>
  void add_each(Bitboard squares, MoveList& moves, Take take) const {
    Candidate* const first = moves.end();
    for (const Move move : Squares(squares)) {
      const Bitboard flipped = flips(parent_, move);
      CachedEvaluation(worker_, parent_.after(move, flipped)).prefetch();
      moves.add(move, flipped);
    }
    of_each({first, moves.end()}, take);
  }

 private:
  Worker& worker_;
  Board parent_;
  InputReader reader_;
};

}  // namespace outflank::kernel::OUTFLANK_ISA
