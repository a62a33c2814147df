// The trained evaluation: a small quantised network over the patterns.
//
// In each view, every pattern picks a row of 64 numbers, and the rows are added up with saturation.
// The four views share their rows. The sums' positive parts feed 16 hidden units, whose positive
// parts feed the score. Only the last two layers depend on the phase of the game.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/kernel/patterns.hpp"

namespace outflank {
namespace kernel {

inline constexpr int kRowWidth = 64;
inline constexpr int kInputs = kViews * kRowWidth;
inline constexpr int kHidden = 16;
inline constexpr int kPhases = 12;
// Four products of such a weight and an input fit in 16 bits, which AVX2 needs.
inline constexpr int kMaxHiddenWeight = 63;

constexpr int phase_of(int empties) {
  return std::clamp((empties - 5) / 4, 0, kPhases - 1);
}

// Besides its patterns' rows, every view adds one for the number of empties and one for the number
// of moves that each side has.
inline constexpr int kMobilityCap = 15;
inline constexpr int kFirstEmptiesRow = kPatternRows;
inline constexpr int kFirstMobilityRow = kFirstEmptiesRow + kSquareCount + 1;
inline constexpr int kRowCount = kFirstMobilityRow + (kMobilityCap + 1) * (kMobilityCap + 1);

constexpr int mobility_row(Bitboard moves, Bitboard replies) {
  return kFirstMobilityRow + std::min(count(moves), kMobilityCap) * (kMobilityCap + 1) +
         std::min(count(replies), kMobilityCap);
}

struct alignas(64) Row {
  std::array<std::int8_t, kRowWidth> value;
};

struct alignas(64) Head {
  std::array<std::array<std::int8_t, kInputs>, kHidden> hidden_weights;
  std::array<std::int32_t, kHidden> hidden_bias;
  std::array<float, kHidden> output_weights;  // To 256ths of a Score.
  std::int32_t output_bias;
};

// The standard deviation, in discs, of a deep search's score around a shallow one's is
// exp(coefficients . terms), with the terms of probcut_terms().
inline constexpr int kErrorTerms = 7;
using ErrorModel = std::array<float, kErrorTerms>;

}  // namespace kernel

struct Weights {
  std::array<kernel::Row, kernel::kRowCount> rows;
  std::array<kernel::Head, kernel::kPhases> heads;
  kernel::ErrorModel midgame_error;
  kernel::ErrorModel endgame_error;
};

}  // namespace outflank
