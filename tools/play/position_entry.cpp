#include "tools/play/position_entry.hpp"

#include <fmt/format.h>

#include "book/games/board_text.hpp"
#include "book/io/text.hpp"
#include "engine/rules/error.hpp"
#include "engine/rules/notation.hpp"

namespace outflank::play {
namespace {

constexpr std::size_t kRowCells = 8;

// Without the blanks, frames, row numbers and marks of a pasted diagram.
std::string bare_row(std::string_view line) {
  constexpr std::string_view kDecoration = " \t|[]()12345678";
  std::string row = plain_typography(line);
  std::erase_if(row, [&](char c) { return kDecoration.find(c) != std::string_view::npos; });
  return row;
}

}  // namespace

std::optional<Position> PositionEntry::add_line(std::string_view line) {
  if (cells_.size() < kSquareCount) {
    const std::string row = bare_row(line);
    if (lower_case(row) == "abcdefgh") {
      return std::nullopt;
    }
    if (row.size() != kRowCells || count_row_cells(row) != kRowCells) {
      throw Error(ErrorCode::kBadBoard,
                  fmt::format("row {} needs 8 cells of X, O or -, not {}; retype it, or cancel",
                              cells_.size() / kRowCells + 1, excerpt(line)));
    }
    cells_ += row;
    rows_.append(line) += '\n';
  } else if (side_ = parse_side(line); !side_) {
    throw Error(ErrorCode::kBadBoard, "the side to move is black or white, not " + excerpt(line));
  }
  if (cells_.size() < kSquareCount || !side_) {
    return std::nullopt;
  }
  return parse_board(rows_ + color_name(*side_));
}

std::string PositionEntry::prompt() const {
  return cells_.size() < kSquareCount ? fmt::format("Row {}", cells_.size() / kRowCells + 1)
                                      : "To move (black or white)";
}

}  // namespace outflank::play
