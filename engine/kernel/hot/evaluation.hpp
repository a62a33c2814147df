// Scores a board without searching.
#pragma once

#include <cstring>

#include "engine/kernel/worker.hpp"

namespace outflank::kernel::OUTFLANK_ISA {

using IndexVector = std::int16_t __attribute__((vector_size(kVectorBytes), may_alias));
inline constexpr int kIndexVectors = sizeof(Features) / kVectorBytes;

inline IndexVector index_vector(const Features& features, int part) {
  return reinterpret_cast<const IndexVector*>(&features)[part];
}

// What `discs` add to one vector of indices. Going by rows needs no branch, as going by discs
// would.
inline IndexVector disc_indices(const RowFeatures& table, Bitboard discs, int part) {
  IndexVector sum{};
#pragma GCC unroll 8
  for (int row = 0; row < 8; ++row) {
    sum += index_vector(table[row][(discs >> (8 * row)) & 255], part);
  }
  return sum;
}

inline Features features_of(const RowFeatures& table, Board board) {
  Features features;
#pragma GCC unroll 8
  for (int part = 0; part < kIndexVectors; ++part) {
    reinterpret_cast<IndexVector*>(&features)[part] =
        disc_indices(table, board.player, part) - disc_indices(table, board.opponent, part);
  }
  return features;
}

inline Features features_after(const RowFeatures& table, const Features& before, Move move,
                               Bitboard flipped) {
  const Features& placed = table[move / 8][1U << (move % 8)];
  Features features;
#pragma GCC unroll 8
  for (int part = 0; part < kIndexVectors; ++part) {
    const IndexVector turned = disc_indices(table, flipped, part);
    reinterpret_cast<IndexVector*>(&features)[part] =
        -(index_vector(before, part) + index_vector(placed, part) + turned + turned);
  }
  return features;
}

// Only a finished game gets the extreme scores.
inline Score clamp_estimate(Score score) {
  return std::clamp(score, -kMaxScore + 1, kMaxScore - 1);
}

inline Score network_score(const Weights& weights, Board board, const Features& features) {
  const Bitboard moves = legal_moves(board);
  const Bitboard replies = legal_moves(board.passed());
  if ((moves | replies) == 0) {
    return board.final_score() * kDisc;
  }
  const int empties = board.empties();
  const Head& head = weights.heads[phase_of(empties)];
  const Row* const rows = weights.rows.data();
  // Loading each index from memory is quicker than the compiler's picking it out of a vector.
  const Features* stored = &features;
  asm("" : "+r"(stored) : "m"(features));
  const int output = run_network(rows, *stored, rows[kFirstEmptiesRow + empties],
                                 rows[mobility_row(moves, replies)], head);
  return clamp_estimate((output + head.output_bias) >> 8);
}

inline Score evaluate_board(const Weights& weights, Board board) {
  return network_score(weights, board, features_of(row_features(), board));
}

inline Score classic_evaluation(const ClassicWeights& weights, Board board) {
  if (legal_moves(board) == 0 && legal_moves(board.passed()) == 0) {
    return board.final_score() * kDisc;
  }
  return clamp_estimate(static_cast<Score>(classic_score(board, weights) * kDisc));
}

// A board's place in the thread's cache of evaluations. Deepening, ordering and ProbCut all come
// back to the same boards.
class CachedScore {
 public:
  CachedScore(Worker& worker, Board board)
      : hash_(BoardHash{}(board)), slot_(worker.evaluated[hash_ >> (worker.cache_shift - 2)]) {}

  bool is_known() const { return slot_ >> 16 == (hash_ & kCheckBits); }
  Score get() const { return static_cast<std::int16_t>(slot_); }
  Score set(Score score) {
    slot_ = hash_ << 16 | static_cast<std::uint16_t>(score);
    return score;
  }

 private:
  static constexpr std::uint64_t kCheckBits = (std::uint64_t{1} << 48) - 1;

  std::uint64_t hash_;
  std::uint64_t& slot_;
};

// The caller counts the node.
inline Score evaluate(Worker& worker, Board board) {
  if (worker.job.classic != nullptr) {
    return classic_evaluation(*worker.job.classic, board);
  }
  CachedScore cached(worker, board);
  if (cached.is_known()) {
    return cached.get();
  }
  return cached.set(
      network_score(*worker.job.weights, board, features_of(worker.row_features, board)));
}

// Evaluates the boards one move on from a parent, updating the parent's indices for each.
class ChildEvaluator {
 public:
  ChildEvaluator(Worker& worker, Board parent)
      : worker_(worker), parent_(parent), features_(features_of(worker.row_features, parent)) {}

  // For the parent's mover. Counts the node.
  Score after(Move move, Bitboard flipped) const {
    ++worker_.nodes;
    ++worker_.leaves;
    const Board child = parent_.after(move, flipped);
    if (worker_.job.classic != nullptr) {
      return -classic_evaluation(*worker_.job.classic, child);
    }
    CachedScore cached(worker_, child);
    if (cached.is_known()) {
      return -cached.get();
    }
    return -cached.set(
        network_score(*worker_.job.weights, child,
                      features_after(worker_.row_features, features_, move, flipped)));
  }

 private:
  Worker& worker_;
  Board parent_;
  Features features_;
};

}  // namespace outflank::kernel::OUTFLANK_ISA
