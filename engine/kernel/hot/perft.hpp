// Counts lines of play, to check and to time moves and flips.
#pragma once

#include "engine/rules/board.hpp"

namespace outflank::kernel::OUTFLANK_ISA {

inline std::uint64_t perft(Board board, int depth) {
  if (depth == 0) {
    return 1;
  }
  const Bitboard moves = legal_moves(board);
  if (moves == 0) {
    return legal_moves(board.passed()) == 0 ? 1 : perft(board.passed(), depth - 1);
  }
  if (depth == 1) {
    return count(moves);
  }
  std::uint64_t lines = 0;
  for (const Move move : Squares(moves)) {
    const Board child = board.after(move, flips(board, move));
    // With no move there is still one line: a pass, or the end of the game.
    lines += depth == 2 ? std::max(count(legal_moves(child)), 1) : perft(child, depth - 1);
  }
  return lines;
}

}  // namespace outflank::kernel::OUTFLANK_ISA
