#include "engine/rules/game.hpp"

#include <string>

#include "engine/rules/error.hpp"
#include "engine/rules/notation.hpp"

namespace outflank {

void Game::play(Move move) {
  if (!position().board.is_legal(move)) {
    refuse(move, position());
  }
  positions_.push_back(position().after(move));
  moves_.push_back(move);
}

void Game::play_after_forced_pass(Move move) {
  if (move != kPass && !position().board.is_legal(move) && position().board.must_pass()) {
    if (const Position next = position().after(kPass); !next.board.is_legal(move)) {
      refuse(move, next);
    }
    play(kPass);
  }
  play(move);
}

bool Game::undo() {
  if (moves_.empty()) {
    return false;
  }
  moves_.pop_back();
  positions_.pop_back();
  return true;
}

void Game::refuse(Move move, const Position& position) const {
  std::string message =
      "move " + std::to_string(move_number(position)) + ", " + move_name(move) + ", ";
  if (position.board.is_over()) {
    message += "comes after the end of the game";
  } else {
    const Bitboard legal = position.board.legal_moves();
    message += "is not legal for " + color_name(position.side) +
               "; legal: " + (legal == 0 ? "pass" : square_names(legal));
  }
  throw Error(ErrorCode::kIllegalMove, message);
}

}  // namespace outflank
