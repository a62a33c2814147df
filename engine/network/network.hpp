// The trained evaluation: a small quantised network over the patterns.
//
// In each of the eight views, every pattern's state picks a row of 32 numbers, and the rows are
// added up with saturation. The positive parts of the eight sums are added together and feed 16
// hidden units, whose positive parts give the score and its expected error. All views share their
// rows, so a board and its mirror image get exactly the same values.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/kernel/score.hpp"
#include "engine/network/patterns.hpp"

namespace outflank::kernel {

inline constexpr int kRowWidth = 32;
inline constexpr int kHidden = 16;

// A stage is four plies of the game. It has a head for each parity of the number of empties.
inline constexpr int kStages = 13;
inline constexpr int kHeads = 2 * kStages;

constexpr int stage_of(int empties) {
  return std::clamp(empties / 4 - 1, 0, kStages - 1);
}

constexpr int head_of(int empties) {
  return 2 * stage_of(empties) + empties % 2;
}

// Two more rows, for the number of empties and for the two sides' numbers of moves, are added
// together, and then to every view.
inline constexpr int kMobilityCap = 15;
inline constexpr int kFirstEmptiesRow = kPatternRows;
inline constexpr int kFirstMobilityRow = kFirstEmptiesRow + kSquareCount + 1;
inline constexpr int kRowCount = kFirstMobilityRow + (kMobilityCap + 1) * (kMobilityCap + 1);

struct Mobility {
  Bitboard moves;
  Bitboard replies;  // The opponent's moves, if the mover could pass.

  constexpr bool is_over() const { return (moves | replies) == 0; }
};

struct CommonRows {
  constexpr CommonRows(int empties, Mobility mobility)
      : of_empties(kFirstEmptiesRow + empties),
        of_mobility(kFirstMobilityRow +
                    std::min(count(mobility.moves), kMobilityCap) * (kMobilityCap + 1) +
                    std::min(count(mobility.replies), kMobilityCap)) {}

  int of_empties;
  int of_mobility;
};

using Row = std::array<std::int8_t, kRowWidth>;

// One cache line serves two views, since they read the same squares.
struct alignas(64) RowPair {
  Row own;
  Row twins;  // A copy, which pair_rows() makes.
};

inline constexpr std::ptrdiff_t kRowPairBytes = sizeof(RowPair);

// With these shifts and limits no sum overflows, whatever the 16-bit weights are.
inline constexpr int kHiddenShift = 9;
inline constexpr int kLargestHidden = INT16_MAX;
inline constexpr int kProductShift = 4;
inline constexpr int kOutputShift = 9;
inline constexpr int kSpreadShift = 5;  // After kOutputShift.
inline constexpr int kLargestBias = 1 << 28;

struct Output {
  alignas(32) std::array<std::int32_t, kHidden> weights;  // Each fits in 16 bits.
  std::int32_t bias;
};

struct alignas(64) Head {
  // The inputs come two at a time, as vector units multiply them: [pair][unit][first or second].
  std::array<std::array<std::array<std::int16_t, 2>, kHidden>, kRowWidth / 2> hidden_weights;
  std::array<std::int32_t, kHidden> hidden_bias;
  Output score;
  Output spread;
};

// Where an input stands in Head::hidden_weights. Splitting bytes into 16-bit numbers gives the
// even ones and the odd ones apart, so the even inputs come first.
constexpr int input_place(int input) {
  return input % 2 * (kRowWidth / 2) + input / 2;
}

struct Network {
  std::array<RowPair, kRowCount> rows;
  std::array<Head, kHeads> heads;
};

inline constexpr int kSpreadUnit = 16;  // So much more spread means e times the error.
inline constexpr int kLargestSpread = 63;

struct Evaluation {
  Score score;
  int spread = 0;  // The logarithm of the expected error; 0 stands for four discs.
};

// From the two outputs' weighted sums of the hidden units.
constexpr Evaluation evaluation_of(const Head& head, int score_sum, int spread_sum) {
  return {clamp_estimate((score_sum + head.score.bias) >> kOutputShift),
          std::clamp((spread_sum + head.spread.bias) >> (kOutputShift + kSpreadShift),
                     -kLargestSpread, kLargestSpread)};
}

}  // namespace outflank::kernel
