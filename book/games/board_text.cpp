#include "book/games/board_text.hpp"

#include <algorithm>

#include "book/games/diagram.hpp"
#include "book/io/text.hpp"
#include "engine/rules/error.hpp"

namespace outflank {
namespace {

constexpr int kLargerBoardCells = 100;

bool looks_like_fen(std::string_view text) {
  const std::string_view rows = text.substr(0, text.find_first_of(" \n"));
  return std::ranges::count(rows, '/') >= 4 && rows.find_first_not_of("12345678pP/") == rows.npos;
}

// Row 8 comes first, and `p` is black.
BoardAndRest parse_fen(std::string_view text) {
  Bitboard black = 0;
  Bitboard white = 0;
  int row = kRowLength - 1;
  int column = 0;
  const std::string_view rows = text.substr(0, text.find_first_of(" \n"));
  const auto misshapen = [rows] {
    return bad_board("the FEN " + excerpt(rows) + " is not 8 by 8");
  };
  for (const char c : rows) {
    if (c == '/' && column == kRowLength && row > 0) {
      --row;
      column = 0;
    } else if (c == '/' || column >= kRowLength) {
      throw misshapen();
    } else if (is_digit(c)) {
      column += c - '0';
    } else {
      (c == 'p' ? black : white) |= bit(row * kRowLength + column++);
    }
  }
  if (row != 0 || column != kRowLength) {
    throw misshapen();
  }
  const std::string_view rest = trim(text.substr(rows.size()));
  const std::optional<Color> side = parse_side(rest.substr(0, 1));
  if (!side) {
    throw bad_board("the FEN does not say who is to move: add b or w");
  }
  const std::size_t end = std::min(rest.find_first_not_of(" -0123456789", 1), rest.size());
  return {Position::from_discs(black, white, *side), std::string(rest.substr(end))};
}

// What may stand between the last cell and the side: a row number, a rule, column letters.
void skip_frame(std::string_view& text) {
  while (!text.empty()) {
    const std::string_view next_line = text.substr(1, text.find('\n', 1) - 1);
    std::string_view rest = text;
    if (text[0] == '\n' && is_frame_line(next_line)) {
      text.remove_prefix(1 + next_line.size());
    } else if (mark_of(take_character(rest)) == Mark::kFrame) {
      text = rest;
    } else {
      break;
    }
  }
}

bool is_number(std::string_view text) {
  return parse_decimal(trim(text.substr(0, text.find_first_of(";\n")))).has_value();
}

Error misshapen_board(std::string_view text) {
  if (count_number_cells(text) >= kSquareCount) {
    return board_of_numbers();
  }
  std::string_view after_cells = text;
  if (take_cells(after_cells, kSquareCount).count == kSquareCount &&
      after_cells.find_first_of(" \t,") == 0 && is_number(after_cells.substr(1))) {
    return bad_board(
        "the board ends with a number and does not say who is to move: add X or O after its 64 "
        "cells");
  }
  std::string_view rest = text;
  const int found = take_cells(rest, 4 * kLargerBoardCells).count;
  if (found >= kLargerBoardCells) {
    return bad_board("the board has about " + std::to_string(found) +
                     " cells; only 8x8 boards are read, not 10x10");
  }
  if (found < kSquareCount && !trim(rest).empty() && rest[0] != ';') {
    return bad_board("the board breaks off after " + std::to_string(found) + " cells, at " +
                     excerpt(rest) + "; a cell is X, O or -");
  }
  if (found == kSquareCount) {
    return bad_board(
        "the board has 64 marks, so a cell or the side to move is missing; the side is X or O");
  }
  return bad_board("a board is 64 cells and the side to move, X or O, but this has " +
                   std::to_string(found) + " marks");
}

// Nothing unless the text begins with eight rows of eight cells.
std::optional<BoardAndRest> parse_diagram(std::string_view text) {
  Diagram diagram;
  for (std::string_view rest = text; !rest.empty() && diagram.add_line(take_field(rest, '\n'));) {
    text = rest;
  }
  if (!diagram.is_8_by_8()) {
    return std::nullopt;
  }
  std::optional<Color> side = diagram.side();
  if (std::string_view rest = trim(text); !side && (side = find_side(take_field(rest, '\n')))) {
    text = rest;
  }
  if (!side) {
    side = take_side(text, diagram.cells().has_zeros);
  }
  return BoardAndRest{diagram.position(side), diagram.rest() + ' ' + std::string(text)};
}

}  // namespace

BoardAndRest parse_leading_board(std::string_view text) {
  const std::string plain = plain_typography(text);
  std::string_view rest = trim(plain);
  if (looks_like_fen(rest)) {
    return parse_fen(rest);
  }
  if (const std::optional<BoardAndRest> drawn = parse_diagram(rest)) {
    return *drawn;
  }
  const Cells cells = take_cells(rest, kSquareCount);
  const bool number_follows = rest.find_first_of("123456789") < rest.find('0');  // As in "10".
  const bool is_set_apart = !rest.empty() && is_blank(rest[0]);
  skip_frame(rest);
  const std::optional<Color> side = take_side(rest, cells.has_zeros && !number_follows);
  if (side && is_set_apart && rest.starts_with(' ') && is_number(rest)) {
    rest = rest.substr(std::min(rest.find_first_of(";\n"), rest.size()));  // A score.
  }
  const std::string_view next = trim(rest).substr(0, 2);
  const bool more_cells = !next.empty() && is_cell(mark_of(next[0])) && next != "." &&
                          !(to_lower(next[0]) == 'b' && is_digit(next.back())) &&
                          !(next == "--" && rest[0] == ' ' && !trim(rest).starts_with("---"));
  if (cells.count < kSquareCount || !side || more_cells) {
    throw misshapen_board(plain);
  }
  return {Position::from_discs(cells.black, cells.white, *side), std::string(rest)};
}

Position parse_board(std::string_view text) {
  const BoardAndRest board = parse_leading_board(text);
  if (const std::string_view rest = trim(board.rest); !rest.empty() && rest != ";") {
    throw bad_board("unexpected " + excerpt(rest) + " after the board");
  }
  return board.position;
}

bool looks_like_board(std::string_view text) {
  const std::string plain = plain_typography(text);
  std::string_view rest = trim(plain);
  if (std::string_view lines = rest;
      rest.find('\n') != rest.npos && begins_diagram(take_field(lines, '\n'))) {
    return true;
  }
  return looks_like_fen(rest) || take_cells(rest, kRowLength).count == kRowLength;
}

std::optional<int> count_row_cells(std::string_view line) {
  const std::string plain = plain_typography(line);
  std::string_view rest = plain;
  const int found = take_cells(rest, 4 * kLargerBoardCells).count;
  return rest.empty() && !looks_like_fen(trim(plain)) ? std::optional(found) : std::nullopt;
}

void check_board_size(std::string_view size) {
  if (size != "8") {
    const std::string side = printable(size.substr(0, 4));
    throw Error(ErrorCode::kUnsupportedGame,
                "the board is " + side + "x" + side + "; only 8x8 games are read");
  }
}

std::string fen_text(const Position& position) {
  std::string fen;
  for (int row = kRowLength - 1; row >= 0; --row) {
    for (Move square = row * kRowLength; square < (row + 1) * kRowLength; ++square) {
      if (!contains(position.board.empty_squares(), square)) {
        fen += contains(position.discs(Color::kBlack), square) ? 'p' : 'P';
      } else if (!fen.empty() && is_digit(fen.back())) {
        ++fen.back();
      } else {
        fen += '1';
      }
    }
    fen += row > 0 ? '/' : ' ';
  }
  return fen + (position.side == Color::kBlack ? "b" : "w") + " - - 0 1";
}

}  // namespace outflank
