// The rules: a board as its mover sees it, and a position, which also knows the colours.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>

#include "engine/rules/bitboard.hpp"

namespace outflank {

inline constexpr int kMaxDiscs = 64;

struct Board {
  Bitboard player = 0;  // The side to move.
  Bitboard opponent = 0;

  constexpr Bitboard empty_squares() const { return ~(player | opponent); }
  constexpr int empties() const { return count(empty_squares()); }
  constexpr Board passed() const { return {opponent, player}; }
  constexpr Board after(Move square, Bitboard flipped) const {
    return {opponent ^ flipped, player ^ flipped ^ bit(square)};
  }

  // The mover's margin in discs if the game ends here. Empty squares go to the winner.
  constexpr int final_score() const {
    const int margin = count(player) - count(opponent);
    if (margin == 0) {
      return 0;
    }
    return margin > 0 ? margin + empties() : margin - empties();
  }

  Bitboard legal_moves() const;
  Bitboard flips(Move square) const;  // The square must be empty.
  bool must_pass() const;             // No move for the mover, but the game goes on.
  bool is_over() const;
  bool is_legal(Move move) const;  // A pass is legal only when it is forced.
  Board after(Move move) const;    // The move must be legal.

  constexpr auto operator<=>(const Board&) const = default;
};

inline constexpr Board kStartBoard{0x0000000810000000, 0x0000001008000000};

// Well mixed in its high bits.
struct BoardHash {
  constexpr std::uint64_t operator()(Board board) const {
    const std::uint64_t player = board.player * 0x9e3779b97f4a7c15;
    const std::uint64_t opponent = board.opponent * 0xc2b2ae3d27d4eb4f;
    return (player ^ std::rotl(opponent, 32) ^ (player >> 29)) * 0xd6e8feb86659fd93;
  }
};

enum class Color : std::uint8_t { kBlack, kWhite };

constexpr Color other(Color color) {
  return color == Color::kBlack ? Color::kWhite : Color::kBlack;
}

struct Position {
  Board board = kStartBoard;
  Color side = Color::kBlack;  // To move.

  static constexpr Position from_discs(Bitboard black, Bitboard white, Color side) {
    return {side == Color::kBlack ? Board{black, white} : Board{white, black}, side};
  }

  constexpr Bitboard discs(Color color) const {
    return color == side ? board.player : board.opponent;
  }

  // Turns the mover's score into Black's, and Black's into the mover's.
  template <class Score>
  constexpr Score for_black(Score score) const {
    return side == Color::kBlack ? score : Score{0} - score;
  }

  Position after(Move move) const { return {board.after(move), other(side)}; }

  constexpr bool operator==(const Position&) const = default;
};

}  // namespace outflank
