// The root of the tree: one round at a time, it keeps the moves ranked and their lines.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "engine/kernel/kernel.hpp"
#include "engine/plan.hpp"
#include "engine/result.hpp"
#include "engine/rules/symmetry.hpp"

namespace outflank {

class RootSearch {
 public:
  // The game must not be over. `allowed` must hold a legal move, unless the mover has to pass.
  RootSearch(const kernel::Kernel& kernel, kernel::Worker& worker, Board board, Bitboard allowed,
             int multipv, Ordering ordering, std::optional<ScoreWindow> window);

  // False if it was cut short; what it had finished is kept.
  bool run(Round round);

  // True once wipe-outs leave nothing for a further round to find.
  bool is_decided() const;

  Move best_move() const { return moves_.front().move; }
  // The share of the search's nodes that were not spent on the best move.
  double rivals_share() const;
  // Fills in the lines and the bounds.
  void report(Result& result) const;

 private:
  using Score = kernel::Score;

  struct RootMove {
    Move move;
    Board child;
    Score score = 0;  // From the last round that gave this move a value.
    Round round{1};
    Score lower = -kernel::kMaxScore;  // Proved.
    Score upper = kernel::kMaxScore;
    std::vector<Move> pv{};
    bool ends_in_wipe_out = false;  // Then its score and its line are final.
    std::uint64_t nodes = 0;        // Of all threads, while they searched this move alone.

    kernel::Draft child_draft(kernel::Draft draft) const {
      return kernel::reaches_end(draft) || move == kPass ? draft : draft - 1;
    }
    // Narrows the bounds by what a finished search has `found`, if that is a proof.
    void keep_proof(kernel::Draft draft, Score found, Score alpha, Score beta);
    bool wipes_out() const { return ends_in_wipe_out && score > 0; }
    // The score may be from a round before the one that proved the bounds.
    Score bounded_score() const { return std::clamp(score, lower, upper); }
  };

  // The scores that a round has to tell apart lie between these two.
  struct Range {
    Score floor = -kernel::kInfinity;
    Score ceiling = kernel::kInfinity;
  };

  static Range range_of(std::optional<ScoreWindow> window);
  Range range_at(kernel::Draft draft) const;

  void evaluate_board();
  void seek_wipe_out(RootMove& root_move, Round round, Score score);
  static void settle_wipe_out(RootMove& root_move, Score score, std::vector<Move> line);
  bool complete_proved_lines(Round round);

  Score search(Board board, kernel::Draft draft, Score alpha, Score beta);
  Score probe(RootMove& root_move, kernel::Draft draft, Score alpha, Score beta);
  Bitboard refute_together(std::size_t first, Bitboard refuted, kernel::Draft draft, Score floor);
  std::optional<Score> value_above(RootMove& root_move, kernel::Draft draft, Score floor,
                                   Score guess);
  Score score_to_beat(Round round) const;
  bool rank_by_score(Round round);
  bool rank_by_outcome(Round round);
  void accept(std::size_t index, Round round, Score score);
  std::vector<Move> line_from_table(const RootMove& root_move, kernel::Draft draft) const;
  std::vector<Move> line_to_the_end(const RootMove& root_move, kernel::Draft draft);
  std::vector<const RootMove*> moves_to_report() const;
  Line line_of(const RootMove& root_move) const;

  const kernel::Kernel& kernel_;
  kernel::Worker& worker_;
  Board board_;
  Bitboard allowed_;
  std::size_t multipv_;
  Ordering ordering_;
  Range window_;  // For the rounds that reach the end of the game.
  std::uint64_t wipe_out_nodes_ = 0;
  // Best first, and only one of any moves that mirror each other.
  std::vector<RootMove> moves_;
  std::vector<Symmetry> symmetries_;  // Those that leave the board as it is.
};

}  // namespace outflank
