// What filling the last empty square flips, line by line.
#pragma once

#include <array>
#include <cstdint>

#include "engine/rules/rays.hpp"

namespace outflank::kernel {

// For every set of the mover's discs on one line through the square, as a byte with a bit for each
// column. The low byte has twice the mover's flips, and the high byte twice the opponent's.
using LineGains = std::array<std::uint16_t, 256>;

// For each square's diagonal that runs the way of a1 to h8. The other diagonal is that of the
// square with the board upside down. The squares of a1 to h8 itself serve for rows and columns too.
extern const std::array<LineGains, kSquareCount> kLineGains;

inline constexpr auto kDiagonalsThrough = [] {
  std::array<std::array<Bitboard, 2>, kSquareCount> diagonals{};
  for (Move square = 0; square < kSquareCount; ++square) {
    const Rays& rays = kRays[square];
    diagonals[square] = {rays.up[2] | rays.down[2], rays.up[3] | rays.down[3]};
  }
  return diagonals;
}();

}  // namespace outflank::kernel
