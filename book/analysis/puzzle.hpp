// Puzzles from a player's mistakes. Only a mistake whose answer is certain makes one.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "book/analysis/review.hpp"
#include "engine/rules/symmetry.hpp"

namespace outflank::review {

struct Puzzle {
  struct Value {
    Move move;
    double score;  // For the mover.
  };

  ScoreKind kind = ScoreKind::kEstimate;  // Or kExact.
  std::vector<Value> values{};            // Of every legal move, best first.
  std::vector<Move> solution{};           // The best move, and the play after it.
  std::vector<Move> refutation{};         // The move that was played, and the play after it.

  Move played() const { return refutation.front(); }
  double score() const { return values.front().score; }
  double loss() const;
  bool changes_result() const;
  // As good as the best. For estimates, that is within a disc of it.
  std::vector<Move> right_moves() const;
  // "win" or "draw" if that is proved, and only the right moves achieve it. Otherwise "best".
  std::string_view goal() const;

  Puzzle transformed(Symmetry symmetry) const;
};

bool changes_result(double best_score, double loss);

// Whether the review's values make the move worth a search by make_puzzle().
bool may_be_a_puzzle(const ReviewedMove& move);

// Values every move afresh. Returns nothing if that does not bear the mistake out, if the answer is
// not clear, or after a stop.
std::optional<Puzzle> make_puzzle(const ReviewedMove& move, Engine& engine, const StopToken& stop);

}  // namespace outflank::review
