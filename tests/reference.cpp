#include "tests/reference.hpp"

namespace outflank::reference {
namespace {

bool holds(Bitboard discs, int column, int row) {
  return column >= 0 && column < 8 && row >= 0 && row < 8 && contains(discs, row * 8 + column);
}

Move random_square(std::mt19937_64& random, Bitboard squares) {
  for (auto skip = random() % count(squares); skip > 0; --skip) {
    squares &= squares - 1;
  }
  return first_square(squares);
}

}  // namespace

Bitboard flips(Board board, Move square) {
  Bitboard flipped = 0;
  for (int down = -1; down <= 1; ++down) {
    for (int right = -1; right <= 1; ++right) {
      Bitboard run = 0;
      int column = square % 8 + right;
      int row = square / 8 + down;
      for (; holds(board.opponent, column, row); column += right, row += down) {
        run |= bit(row * 8 + column);
      }
      if (holds(board.player, column, row)) {
        flipped |= run;
      }
    }
  }
  return flipped;
}

Bitboard legal_moves(Board board) {
  Bitboard moves = 0;
  for (const Move square : Squares(board.empty_squares())) {
    if (flips(board, square) != 0) {
      moves |= bit(square);
    }
  }
  return moves;
}

Board random_game_board(std::mt19937_64& random, int empties) {
  Board board = kStartBoard;
  while (board.empties() > empties && !board.is_over()) {
    board = board.after(board.must_pass() ? kPass : random_square(random, board.legal_moves()));
  }
  return board;
}

Board scattered_board(std::mt19937_64& random, int empties) {
  Bitboard occupied = kAllSquares;
  for (int i = 0; i < empties; ++i) {
    occupied ^= bit(random_square(random, occupied));
  }
  Bitboard colours = random();
  if (random() % 2 == 0) {  // Lopsided boards have the long runs and the early ends.
    colours = random() % 2 == 0 ? colours & random() : colours | random();
  }
  return {occupied & colours, occupied & ~colours};
}

}  // namespace outflank::reference
