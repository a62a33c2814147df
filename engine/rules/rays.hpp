// The squares that lie in each direction from a square.
#pragma once

#include <array>

#include "engine/rules/bitboard.hpp"

namespace outflank::kernel {

// Directions are in the order of their step between bits: 1, 8, 9, 7.
struct alignas(64) Rays {
  std::array<Bitboard, 4> up;    // Towards h8.
  std::array<Bitboard, 4> down;  // Towards a1.
};

constexpr Bitboard ray(Move square, int right, int down) {
  Bitboard squares = 0;
  for (int column = square % 8 + right, row = square / 8 + down;
       column >= 0 && column < 8 && row >= 0 && row < 8; column += right, row += down) {
    squares |= bit(row * 8 + column);
  }
  return squares;
}

inline constexpr std::array<Rays, kSquareCount> kRays = [] {
  std::array<Rays, kSquareCount> rays{};
  for (Move square = 0; square < kSquareCount; ++square) {
    rays[square] = {
        {ray(square, 1, 0), ray(square, 0, 1), ray(square, 1, 1), ray(square, -1, 1)},
        {ray(square, -1, 0), ray(square, 0, -1), ray(square, -1, -1), ray(square, 1, -1)}};
  }
  return rays;
}();

// A run that is not vertical can only be outflanked if it stays off the a and h columns.
inline constexpr Bitboard kInnerColumns = 0x7e7e7e7e7e7e7e7e;

}  // namespace outflank::kernel
