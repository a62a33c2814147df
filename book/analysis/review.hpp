// Valuing every move of a game.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "book/analysis/analyst.hpp"
#include "book/games/game_record.hpp"
#include "book/opening/book.hpp"

namespace outflank::review {

inline constexpr double kMistakeDiscs = 2;
inline constexpr double kBlunderDiscs = 6;
// A second look solves a position of so many empties, and searches any other at this level.
inline constexpr int kSolvedEmpties = 22;
inline constexpr int kSecondLookLevel = 13;

inline bool is_proof(ScoreKind kind) {
  return kind == ScoreKind::kWld || kind == ScoreKind::kExact;
}

struct ReviewedMove {
  int number = 0;  // In discs placed; a pass has the number of the move after it.
  Position before{};
  Move move = kPass;
  Move best = kPass;
  double score = 0;  // With the best move, for the mover.
  double loss = 0;   // How many discs worse the played move is.
  ScoreKind kind = ScoreKind::kEstimate;
  bool in_book = false;
  bool counted = true;  // False for a given move, which is no player's fault.

  double value_after() const { return before.for_black(score - loss); }  // For Black.
};

struct Totals {
  int moves = 0;  // Counted ones, passes aside.
  int best_moves = 0;
  int mistakes = 0;  // Blunders are not among them.
  int blunders = 0;
  double loss = 0;

  void add(const ReviewedMove& move);
  double average_loss() const { return moves == 0 ? 0 : loss / moves; }
};

struct Review {
  GameRecord record{};
  std::vector<ReviewedMove> moves{};
  double final_score = 0;  // Of the last position, for Black.
  ScoreKind final_kind = ScoreKind::kEstimate;
  std::string opening{};
  // Indexes of moves: the last that changed who is winning, and the first that the book lacks.
  std::optional<std::size_t> turning_move{};
  std::optional<std::size_t> left_book{};

  Totals totals(Color side) const;
};

struct Settings {
  Query query{};        // Without a limit or a preset, it searches at level 10.
  int given_moves = 0;  // The first moves, which the players did not choose.
};

// A review that is made one move at a time, from the last to the first. Each step may use another
// engine, and a copy can take a step again.
struct PartialReview {
  PartialReview(GameRecord record, Settings chosen);

  Review review;
  Settings settings;
  std::size_t moves_left;
  // If it is set, the searches share the time until then.
  std::optional<std::chrono::steady_clock::time_point> finish_by{};
  bool was_hurried = false;  // That time, or a stop, has cut a search short.

  bool has_begun = false;
  bool seeks_turn = true;
  std::vector<bool> looked_twice;

  bool is_done() const { return has_begun && moves_left == 0; }
  // After a stop it still takes the step, with hardly any search.
  void advance(const Analyst& analyst, Engine& engine, const StopToken& stop);
};

// `progress` gets the number of moves done. Returns nothing if it was stopped.
std::optional<Review> review_game(GameRecord record, const Settings& settings,
                                  const Analyst& analyst, Engine& engine, const StopToken& stop,
                                  const std::function<void(std::size_t)>& progress);

// The move that review_game() names as the turn, found without judging the moves before it.
std::optional<ReviewedMove> find_turning_move(const Game& game, const Analyst& analyst,
                                              Engine& engine, const StopToken& stop);

struct PlayerSummary {
  int games = 0;
  int wins = 0;
  int draws = 0;
  int losses = 0;
  Totals totals{};
};

using Summary = std::map<std::string, PlayerSummary>;  // By name.

void add_to_summary(Summary& summary, const Review& review);
// "Black" or "White" if the record has no name.
std::string player_name(const GameRecord& record, Color side);

}  // namespace outflank::review
