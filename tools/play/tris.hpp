// Tris, or noughts and crosses: the rules, and perfect play by plain negamax.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/board.hpp"

namespace outflank::tris {

// A move is its key on the numeric keypad less one, so 0 is the bottom left cell.
inline constexpr Bitboard kAllCells = 0777;
inline constexpr std::array<Bitboard, 8> kThrees{0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};

struct Grid {
  Bitboard player = 0;  // The side to move.
  Bitboard opponent = 0;

  Bitboard empty_cells() const { return kAllCells & ~(player | opponent); }
  Color side() const { return count(player) == count(opponent) ? Color::kBlack : Color::kWhite; }
  Bitboard winning_cells() const;  // Only the side that has just moved can have any.

  bool is_over() const { return winning_cells() != 0 || empty_cells() == 0; }
  // A win is worth the cells that were empty before it, so an early one is worth more.
  int final_score() const { return winning_cells() != 0 ? -(count(empty_cells()) + 1) : 0; }
  Bitboard legal_moves() const { return is_over() ? 0 : empty_cells(); }
  Grid after(Move move) const { return {opponent, player | bit(move)}; }
};

std::string key_name(Move move);                     // "1" to "9".
std::string mark_name(Color side);                   // "X", which moves first, or "O".
std::string key_names(std::span<const Move> moves);  // "519".
std::string outcome_name(int score);                 // "a win", "a draw" or "a loss".
std::string result_sentence(Grid finished);

Grid grid_after(std::span<const Move> moves);
// Adds the moves in "519" or "5, 1, 9" to `moves`. Throws Error, naming the first bad one.
std::vector<Move> parse_keys(std::string_view text, std::vector<Move> moves = {});

struct RatedMove {
  Move move;
  int score;
};

// Every legal move, best first, and equal ones in the order of their keys.
std::vector<RatedMove> rate_moves(Grid grid);

}  // namespace outflank::tris
