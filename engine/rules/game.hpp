// A start position and the moves played from it.
#pragma once

#include <vector>

#include "engine/rules/board.hpp"

namespace outflank {

// Passes are moves like any other, and the game never passes by itself.
class Game {
 public:
  Game() : Game(Position{}) {}
  explicit Game(Position start) : positions_(1, start) {}

  const Position& start() const { return positions_.front(); }
  const Position& position() const { return positions_.back(); }
  const std::vector<Move>& moves() const { return moves_; }
  // One more than the moves: positions()[i] is the position before moves()[i].
  const std::vector<Position>& positions() const { return positions_; }

  // Of the move made from `position`. Players count discs placed, so a pass has no number.
  int move_number(const Position& position) const {
    return start().board.empties() - position.board.empties() + 1;
  }
  int next_move_number() const { return move_number(position()); }

  // Throws Error kIllegalMove, naming the move's number and the legal moves.
  void play(Move move);
  // As play(), for sources that leave passes out: first passes if the mover has to.
  void play_after_forced_pass(Move move);
  // Takes back one move or pass. False at the start.
  bool undo();

  bool operator==(const Game&) const = default;

 private:
  [[noreturn]] void refuse(Move move, const Position& position) const;

  std::vector<Position> positions_;
  std::vector<Move> moves_;
};

}  // namespace outflank
