// Boards as people type and paste them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "book/games/board_marks.hpp"

namespace outflank {

// 64 cells and the side to move, on one line or in rows with or without coordinates; or Edax's FEN.
// Black is X, * or B; White is O, 0 or W; empty is -, . or _. Throws Error kBadBoard.
Position parse_board(std::string_view text);

struct BoardAndRest {
  Position position;
  std::string rest;
};

// As parse_board(), for a text that goes on after the board.
BoardAndRest parse_leading_board(std::string_view text);

// Whether the text begins like a board, even a broken one, and not like a move list.
bool looks_like_board(std::string_view text);

// The number of cells if the line holds nothing but cells, a frame and coordinates.
std::optional<int> count_row_cells(std::string_view line);

// Throws Error kUnsupportedGame unless the number of rows is "8".
void check_board_size(std::string_view size);

std::string fen_text(const Position& position);

}  // namespace outflank
