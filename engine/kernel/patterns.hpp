// The patterns through which the trained evaluation sees a board.
//
// A pattern is a few squares; its index reads them as a number in balanced ternary, with 1 for the
// mover's disc and -1 for the opponent's. So a move only adds to an index, and handing the turn
// over only negates it. Each pattern is read in four views, one for each quarter turn of the board.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "engine/board.hpp"

namespace outflank::kernel {

inline constexpr int kViews = 4;

inline constexpr auto kPatterns = std::to_array<std::string_view>({
    "a1b1c1d1e1f1g1h1",    // The four rows of this half.
    "a2b2c2d2e2f2g2h2",    //
    "a3b3c3d3e3f3g3h3",    //
    "a4b4c4d4e4f4g4h4",    //
    "a1b2c3d4e5f6g7h8",    // The diagonals, short ones in pairs.
    "b1c2d3e4f5g6h7a1",    //
    "c1d2e3f4g5h6b1h7",    //
    "e1d2c3b4a5d1c2b3a4",  //
    "a1b1c1a2b2c2a3b3c3",  // The corner.
    "a1b1c1d1a2b2c2d2",    // Blocks along the edge.
    "h1g1f1e1h2g2f2e2",    //
    "c1d1e1f1c2d2e2f2",    //
});

inline constexpr int kPatternCount = kPatterns.size();
inline constexpr int kFeatureCount = kViews * kPatternCount;

// Indices of all patterns, view after view.
struct alignas(32) Features {
  std::array<std::int16_t, kFeatureCount> index;
};

constexpr int pattern_states(int pattern) {
  int states = 1;
  for (std::size_t cell = 0; cell < kPatterns[pattern].size(); cell += 2) {
    states *= 3;
  }
  return states;
}

// All patterns' states are rows of one table. This is the row of each pattern's index 0, and last
// the number of rows.
inline constexpr auto kMiddleRow = [] {
  std::array<int, kPatternCount + 1> rows{};
  int first = 0;
  for (int pattern = 0; pattern < kPatternCount; ++pattern) {
    rows[pattern] = first + pattern_states(pattern) / 2;
    first += pattern_states(pattern);
  }
  rows.back() = first;
  return rows;
}();
inline constexpr int kPatternRows = kMiddleRow.back();

// What the mover's discs on one row of the board add to the indices: [row][discs].
using RowFeatures = std::array<std::array<Features, 256>, 8>;
const RowFeatures& row_features();

}  // namespace outflank::kernel
