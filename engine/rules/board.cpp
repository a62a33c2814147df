#include "engine/rules/board.hpp"

#include "engine/rules/scalar_moves.hpp"

namespace outflank {

Bitboard Board::legal_moves() const {
  return kernel::scalar::legal_moves(*this);
}

Bitboard Board::flips(Move square) const {
  return kernel::scalar::flips(*this, square);
}

bool Board::must_pass() const {
  return legal_moves() == 0 && passed().legal_moves() != 0;
}

bool Board::is_over() const {
  return legal_moves() == 0 && passed().legal_moves() == 0;
}

bool Board::is_legal(Move move) const {
  if (move == kPass) {
    return must_pass();
  }
  return move >= 0 && move < kSquareCount && contains(empty_squares(), move) && flips(move) != 0;
}

Board Board::after(Move move) const {
  return move == kPass ? passed() : after(move, flips(move));
}

}  // namespace outflank
