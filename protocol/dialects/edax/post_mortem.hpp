// Edax's `analyze`. It goes back through a game, and compares each move with the best other one.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "engine/rules/game.hpp"
#include "protocol/dialects/edax/options.hpp"
#include "protocol/dialects/terms.hpp"

namespace outflank::edax {

// The caller makes the searches. The played move needs none, since its score comes from the next
// position's.
class PostMortem {
 public:
  static constexpr std::string_view kHeading =
      "\n              N     played        alternative\n"
      "ply  level   alt. move  score     score   move\n"
      "---+-------+-----+-----------+--+---------------\n";

  PostMortem(Game game, std::size_t moves);  // Of the last so many moves. A pass does not count.

  // The next search is for the best of these moves, in this position.
  const Position& position() const { return game_.position(); }
  Bitboard moves_to_search() const { return others_; }
  std::size_t most_searches_left() const { return moves_left_ + 1; }
  std::string take(const Line& best, const Options& options);  // Returns the rows that it settles.

  void stop() { moves_left_ = 0; }  // After the search in hand.
  bool is_done() const { return is_done_; }
  std::string totals() const;

 private:
  // How often one side had a choice, and what its choices lost.
  struct Losses {
    int choices = 0;
    int moves = 0;
    int discs = 0;
  };

  void step_back();
  std::string row_of_played_move() const;
  std::string compare_with(const Line& best);

  Game game_;
  std::size_t moves_left_;
  std::optional<Move> played_;     // From position(). None at the end of the game.
  Bitboard others_ = kAllSquares;  // The moves that lead elsewhere.
  int score_ = 0;                  // Of the best move that is known in position().
  Certainty certainty_{};          // Of the last search.
  bool is_proved_ = true;          // Every search so far was exact.
  bool is_done_ = false;
  std::array<Losses, 2> estimated_{};  // Black's first.
  std::array<Losses, 2> proved_{};
};

}  // namespace outflank::edax
