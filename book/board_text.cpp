#include "book/board_text.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#include "book/io/text.hpp"
#include "engine/error.hpp"

namespace outflank {
namespace {

constexpr int kRowLength = 8;
constexpr int kLargerBoardCells = 100;

enum class Cell : std::uint8_t { kBlack, kWhite, kEmpty, kFrame, kUnknown };

Cell cell_of(char32_t character) {
  const auto among = [character](std::u32string_view set) {
    return set.find(character) != set.npos;
  };
  if (among(U"-._·・□")) {
    return Cell::kEmpty;
  }
  if (among(U"Xx*Bb●⚫")) {
    return Cell::kBlack;
  }
  if (among(U"Oo0Ww○⚪")) {
    return Cell::kWhite;
  }
  return among(U" \t\r\n|,/\"12345678│") ? Cell::kFrame : Cell::kUnknown;
}

// Column letters, or a rule such as "+---+---+".
bool is_frame_line(std::string_view line) {
  std::string marks;
  for (const char c : line) {
    if (!is_blank(c) && c != '|' && c != ',') {
      marks += to_lower(c);
    }
  }
  return marks == "abcdefgh" ||
         (marks.find('+') != marks.npos && marks.find_first_not_of("+-") == marks.npos);
}

InputError bad_board(const std::string& cause) {
  return {"bad_board", cause};
}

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

// Removes a word for the side to move, and the words around it, from the front of `text`.
std::optional<Color> take_side(std::string_view& text) {
  constexpr std::array<std::string_view, 8> kPadding{"to",   "move", "moves", "play",
                                                     "side", "turn", "next",  "s"};
  std::optional<Color> side;
  for (std::string_view rest = text; !(rest = trim(rest)).empty();) {
    const std::string word = lower_case({rest.begin(), std::ranges::find_if_not(rest, is_letter)});
    const bool is_square = word.size() == 1 && rest.size() > 1 && is_digit(rest[1]);
    if (rest[0] == ':' || rest[0] == '\'' || std::ranges::count(kPadding, word) != 0) {
      rest.remove_prefix(std::max<std::size_t>(word.size(), 1));
    } else if (side || is_square) {
      break;
    } else if (word == "black" || word == "white") {
      side = word == "black" ? Color::kBlack : Color::kWhite;
      rest.remove_prefix(word.size());
    } else if (const Cell cell = cell_of(take_character(rest));
               cell <= Cell::kWhite && word.size() <= 1) {
      side = cell == Cell::kBlack ? Color::kBlack : Color::kWhite;
    } else {
      break;
    }
    text = side ? rest : text;
  }
  return side;
}

struct Cells {
  Bitboard black = 0;
  Bitboard white = 0;
  int count = 0;
};

// Removes cells from the front of `text` until there are `most`, or something else comes.
Cells take_cells(std::string_view& text, int most) {
  Cells cells;
  for (bool line_start = true; cells.count < most && !text.empty();) {
    if (const auto line = line_start ? text.substr(0, text.find('\n')) : ""; is_frame_line(line)) {
      text.remove_prefix(line.size());
      continue;
    }
    line_start = text[0] == '\n';
    std::string_view rest = text;
    const Cell cell = cell_of(take_character(rest));
    if (cell == Cell::kUnknown) {
      break;
    }
    if (cell <= Cell::kWhite && cells.count < kSquareCount) {
      (cell == Cell::kBlack ? cells.black : cells.white) |= bit(cells.count);
    }
    cells.count += cell == Cell::kFrame ? 0 : 1;
    text = rest;
  }
  return cells;
}

// What may stand between the last cell and the side: a row number, a rule, column letters.
void skip_frame(std::string_view& text) {
  while (!text.empty()) {
    const std::string_view next_line = text.substr(1, text.find('\n', 1) - 1);
    std::string_view rest = text;
    if (text[0] == '\n' && is_frame_line(next_line)) {
      text.remove_prefix(1 + next_line.size());
    } else if (cell_of(take_character(rest)) == Cell::kFrame) {
      text = rest;
    } else {
      break;
    }
  }
}

InputError misshapen_board(std::string_view text) {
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

}  // namespace

BoardAndRest parse_leading_board(std::string_view text) {
  const std::string plain = plain_typography(text);
  std::string_view rest = trim(plain);
  if (looks_like_fen(rest)) {
    return parse_fen(rest);
  }
  const Cells cells = take_cells(rest, kSquareCount);
  skip_frame(rest);
  const std::optional<Color> side = take_side(rest);
  const std::string_view next = trim(rest).substr(0, 2);
  const bool more_cells = !next.empty() && cell_of(next[0]) < Cell::kFrame && next != "." &&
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
  return looks_like_fen(rest) || take_cells(rest, kRowLength).count == kRowLength;
}

std::optional<int> count_row_cells(std::string_view line) {
  const std::string plain = plain_typography(line);
  std::string_view rest = plain;
  const int found = take_cells(rest, 4 * kLargerBoardCells).count;
  return rest.empty() && !looks_like_fen(trim(plain)) ? std::optional(found) : std::nullopt;
}

std::optional<Color> parse_side(std::string_view text) {
  const std::optional<Color> side = take_side(text);
  return text.find_first_not_of(" \t.;") == text.npos ? side : std::nullopt;
}

void check_board_size(std::string_view size) {
  if (size != "8") {
    const std::string side = printable(size.substr(0, 4));
    throw InputError("unsupported_game",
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
