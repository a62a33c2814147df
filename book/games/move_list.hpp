// Move lists as people type and paste them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "book/games/game_record.hpp"
#include "engine/rules/error.hpp"

namespace outflank {

// Any case; blanks, commas, dashes, numbering and a result are skipped; passes may be left out.
// Throws Error kIllegalMove or kBadMove, naming the first move that is wrong.
Game parse_move_list(std::string_view text, const Position& start = {});

// A move list, a board, or a board and the moves played from it.
Game parse_moves_or_board(std::string_view text);

// What a text holds, before the rules are asked.
struct ScannedMoves {
  std::vector<Move> moves{};
  std::optional<int> first_number{};  // The move number that stands before the first move.
  std::optional<Outcome> result{};
  std::string unread{};  // From the first word that belongs in no move list.
};

ScannedMoves scan_move_list(std::string_view text);
// Throws as parse_move_list() does, with the moves before the wrong one played.
void play_move_list(Game& game, const ScannedMoves& list);
// Plays a move of a record, which may leave passes out or add some after the end.
void play_recorded_move(Game& game, Move move);
// The error for `text`, which stands where the next move of the game should.
Error bad_move(const Game& game, std::string_view text, const std::string& cause);

// "37-27", "1-0", "1/2-1/2", "B+10", "W+R", "+6.000", "-64:t" or "draw". Black comes first.
std::optional<Outcome> parse_outcome(std::string_view text);
// Counts of discs, with the empty squares for the winner; or points, such as 1 and 0.
std::optional<Outcome> outcome_of_counts(double black, double white);
std::string margin_text(double discs);  // With all the decimals that a komi may have.
// All that an outcome holds, as parse_outcome() reads it: "+6", "-64:t" or "B+r".
std::string outcome_text(const Outcome& outcome);

// Whether what follows a board is OBF's list of answers, and not moves that were played. Edax
// writes "X;f5d6" for those.
bool holds_obf_answers(std::string_view text);

}  // namespace outflank
