// The eight rotations and reflections of the board.
#pragma once

#include "engine/rules/board.hpp"

namespace outflank {

// From 0, the identity, to 7. Bit 0 mirrors the columns, then bit 1 the rows, then bit 2 swaps
// rows with columns.
using Symmetry = int;
inline constexpr int kSymmetryCount = 8;

constexpr Bitboard transform_squares(Bitboard squares, Symmetry symmetry) {
  const auto swap_bits = [&squares](Bitboard mask, int distance) {
    const Bitboard differing = (squares ^ (squares >> distance)) & mask;
    squares ^= differing | (differing << distance);
  };
  if ((symmetry & 1) != 0) {
    swap_bits(0x5555555555555555, 1);
    swap_bits(0x3333333333333333, 2);
    swap_bits(0x0f0f0f0f0f0f0f0f, 4);
  }
  if ((symmetry & 2) != 0) {
    squares = __builtin_bswap64(squares);
  }
  if ((symmetry & 4) != 0) {
    swap_bits(0x00aa00aa00aa00aa, 7);
    swap_bits(0x0000cccc0000cccc, 14);
    swap_bits(0x00000000f0f0f0f0, 28);
  }
  return squares;
}

constexpr Board transform(Board board, Symmetry symmetry) {
  return {transform_squares(board.player, symmetry), transform_squares(board.opponent, symmetry)};
}

constexpr Move transform_move(Move move, Symmetry symmetry) {
  return move == kPass ? kPass : first_square(transform_squares(bit(move), symmetry));
}

constexpr Symmetry inverse(Symmetry symmetry) {
  return symmetry == 5 || symmetry == 6 ? symmetry ^ 3 : symmetry;
}

struct CanonicalBoard {
  Board board;        // The least of the eight images.
  Symmetry symmetry;  // Takes the original to it.
};

constexpr CanonicalBoard canonical(Board board) {
  CanonicalBoard least{board, 0};
  for (Symmetry symmetry = 1; symmetry < kSymmetryCount; ++symmetry) {
    if (const Board image = transform(board, symmetry); image < least.board) {
      least = {image, symmetry};
    }
  }
  return least;
}

}  // namespace outflank
