#include "python/native/reading.hpp"

#include <utility>

#include "book/analysis/openings.hpp"
#include "book/games/board_text.hpp"
#include "book/games/formats/records.hpp"
#include "book/games/game_reader.hpp"
#include "book/games/move_list.hpp"
#include "book/io/text.hpp"
#include "engine/rules/error.hpp"

namespace outflank::python {
namespace {

Game read_only_game(const std::string& text) {
  GameReader reader(std::string(), text);
  Game game = reader.next().value().game;
  if (reader.next()) {
    throw Error(ErrorCode::kAmbiguous, "there is more than one game here: use read_games()");
  }
  return game;
}

}  // namespace

Game read_game(const std::string& text) {
  if (begins_record(trim(text))) {
    return read_only_game(text);
  }
  try {
    return parse_moves_or_board(text);
  } catch (const Error& error) {
    // The reader of files would take a mistyped later line for the title of another game.
    if (trim(text).find('\n') != text.npos && !scan_move_list(text).moves.empty()) {
      throw;
    }
    // The rarer forms take far longer to try, and their errors say less about a plain mistake.
    try {
      return read_only_game(spell_out_opening(text));
    } catch (const Error&) {
      throw error;
    }
  }
}

void play_moves(Game& game, const std::string& text) {
  if (looks_like_board(text)) {
    throw Error(ErrorCode::kBadMove, "this is a board, and not a list of moves");
  }
  const ScannedMoves list = scan_move_list(text);
  Game played = game;
  play_move_list(played, list);
  if (list.moves.empty()) {
    parse_move_list(text);  // Refuses figures and words that stand without any move.
  }
  game = std::move(played);
}

std::vector<Move> read_moves(const std::string& text) {
  ScannedMoves list = scan_move_list(text);
  if (!list.unread.empty()) {
    throw Error(ErrorCode::kBadMove, excerpt(list.unread) + " is not a move");
  }
  return std::move(list.moves);
}

}  // namespace outflank::python
