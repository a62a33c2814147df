// What a player sees of a game, whichever game it is and however it is drawn.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "engine/rules/board.hpp"

namespace outflank::play {

struct Cell {
  std::string name{};           // What to type to play here.
  std::optional<Color> disc{};  // In Tris, X is kBlack.
  bool legal = false;
  bool last = false;     // The latest move...
  bool flipped = false;  // ...and the discs that it turned.
  bool hinted = false;

  // Marks are characters as well as colours, so that they survive a pipe.
  char opening_mark() const { return last ? '[' : flipped ? '(' : ' '; }
  char closing_mark() const { return last ? ']' : flipped ? ')' : ' '; }
};

struct View {
  std::string title{};
  int size = 0;               // Cells a side.
  std::vector<Cell> cells{};  // By rows, from the top left.
  // Tris: marks in place of discs, and each empty cell shows its key in place of coordinates.
  bool keypad = false;
  std::array<std::string, 2> players{};  // A line about each, Black first.
  std::string status{};
  std::string prompt{};
  bool takes_move = false;  // A person is to move on this board.

  // One ASCII character for a cell.
  char symbol(const Cell& cell) const {
    if (cell.disc) {
      return cell.disc == Color::kBlack ? 'X' : 'O';
    }
    if (keypad) {
      return cell.name.front();
    }
    return cell.legal ? '.' : '-';
  }
};

}  // namespace outflank::play
