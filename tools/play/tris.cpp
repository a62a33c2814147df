#include "tools/play/tris.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "book/io/text.hpp"
#include "engine/rules/error.hpp"
#include "engine/rules/negamax.hpp"

namespace outflank::tris {

Bitboard Grid::winning_cells() const {
  Bitboard cells = 0;
  for (const Bitboard three : kThrees) {
    cells |= (opponent & three) == three ? three : 0;
  }
  return cells;
}

std::string key_name(Move move) {
  return std::to_string(move + 1);
}

std::string mark_name(Color side) {
  return side == Color::kBlack ? "X" : "O";
}

std::string key_names(std::span<const Move> moves) {
  std::string keys;
  for (const Move move : moves) {
    keys += key_name(move);
  }
  return keys;
}

std::string outcome_name(int score) {
  return score > 0 ? "a win" : score < 0 ? "a loss" : "a draw";
}

std::string result_sentence(Grid finished) {
  return finished.final_score() == 0 ? "The game is a draw."
                                     : mark_name(other(finished.side())) + " wins.";
}

Grid grid_after(std::span<const Move> moves) {
  Grid grid;
  for (const Move move : moves) {
    grid = grid.after(move);
  }
  return grid;
}

std::vector<Move> parse_keys(std::string_view text, std::vector<Move> moves) {
  for (const char key : plain_typography(text)) {
    if (is_blank(key) || key == ',') {
      continue;
    }
    const Grid grid = grid_after(moves);
    const auto refuse = [&](ErrorCode code, std::string_view why) {
      throw Error(code, fmt::format("move {}, {}, {}", moves.size() + 1,
                                    printable(std::string(1, key)), why));
    };
    if (key < '1' || key > '9') {
      refuse(ErrorCode::kBadMove, "is not a key from 1 to 9");
    } else if (grid.is_over()) {
      refuse(ErrorCode::kIllegalMove, "comes after the end of the game");
    } else if (!contains(grid.legal_moves(), key - '1')) {
      refuse(ErrorCode::kIllegalMove, "is a cell that is already taken");
    }
    moves.push_back(key - '1');
  }
  return moves;
}

std::vector<RatedMove> rate_moves(Grid grid) {
  std::vector<RatedMove> rated;
  for (const Move move : Squares(grid.legal_moves())) {
    rated.push_back({move, -negamax(grid.after(move))});
  }
  std::ranges::stable_sort(rated, std::ranges::greater{}, &RatedMove::score);
  return rated;
}

}  // namespace outflank::tris
