// Squares, moves and sets of squares.
#pragma once

#include <bit>
#include <cstdint>

namespace outflank {

using Bitboard = std::uint64_t;  // Bit 0 is a1, bit 7 is h1, bit 63 is h8.
using Move = int;                // A square from 0 to 63, or kPass.

inline constexpr int kSquareCount = 64;
inline constexpr Move kPass = 64;
inline constexpr Bitboard kAllSquares = ~Bitboard{0};
inline constexpr Bitboard kCorners = 0x8100000000000081;
inline constexpr Bitboard kXSquares = 0x0042000000004200;  // Diagonally next to a corner.
inline constexpr Bitboard kCSquares = 0x4281000000008142;  // Next to a corner, on an edge.
inline constexpr Bitboard kColumnA = 0x0101010101010101;

constexpr Bitboard bit(Move square) {
  return Bitboard{1} << square;
}

constexpr bool contains(Bitboard squares, Move square) {
  return ((squares >> square) & 1) != 0;
}

constexpr int count(Bitboard squares) {
  return std::popcount(squares);
}

constexpr Move first_square(Bitboard squares) {
  return std::countr_zero(squares);
}

// The squares that touch any of `squares`, which may be among them.
constexpr Bitboard neighbours(Bitboard squares) {
  const Bitboard beside =
      ((squares << 1) & 0xfefefefefefefefe) | ((squares >> 1) & 0x7f7f7f7f7f7f7f7f);
  const Bitboard band = squares | beside;
  return beside | (band << 8) | (band >> 8);
}

// A set as a range, from a1 to h8: `for (Move move : Squares(moves))`.
class Squares {
 public:
  constexpr explicit Squares(Bitboard squares) : rest_(squares) {}

  constexpr Squares begin() const { return *this; }
  static constexpr Squares end() { return Squares(0); }
  constexpr Move operator*() const { return first_square(rest_); }
  constexpr void operator++() { rest_ &= rest_ - 1; }
  constexpr bool operator==(const Squares&) const = default;

 private:
  Bitboard rest_;
};

}  // namespace outflank
