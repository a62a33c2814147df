// Twelve patterns are read in four views, one for each quarter turn. In each view their rows are
// added up with saturation, between a row for the empties and one for the numbers of moves. The
// positive parts of the 256 sums feed 16 hidden units, and theirs feed the score.
#include "engine/network/version1.hpp"

#include <algorithm>

#include "engine/network/patterns.hpp"

namespace outflank {
namespace {

constexpr std::array<kernel::Pattern, NetworkVersion1::kPatterns> kVersion1Patterns{{
    {"a1b1c1d1e1f1g1h1"},
    {"a2b2c2d2e2f2g2h2"},
    {"a3b3c3d3e3f3g3h3"},
    {"a4b4c4d4e4f4g4h4"},
    {"a1b2c3d4e5f6g7h8"},
    {"b1c2d3e4f5g6h7a1"},
    {"c1d2e3f4g5h6b1h7"},
    {"e1d2c3b4a5d1c2b3a4"},
    {"a1b1c1a2b2c2a3b3c3"},
    {"a1b1c1d1a2b2c2d2"},
    {"h1g1f1e1h2g2f2e2"},
    {"c1d1e1f1c2d2e2f2"},
}};
constexpr int kMobilitySteps = 16;

// A square's digit is 0 for the opponent's disc, 1 if it is empty and 2 for the mover's disc.
using Digits = std::array<int, kSquareCount>;

Digits digits_in_view(Board board, int view) {
  Digits digits;
  for (Move square = 0; square < kSquareCount; ++square) {
    const Move seen = kernel::turned(square, view);
    digits[square] = 1 + static_cast<int>(contains(board.player, seen)) -
                     static_cast<int>(contains(board.opponent, seen));
  }
  return digits;
}

}  // namespace

kernel::Score NetworkVersion1::evaluate(Board board) const {
  const auto mobility = [](Board side) {
    return std::min(count(side.legal_moves()), kMobilitySteps - 1);
  };
  constexpr int kMobilityRows = kRows - kMobilitySteps * kMobilitySteps;
  constexpr int kEmptiesRows = kMobilityRows - (kSquareCount + 1);
  const int last_row = kMobilityRows + mobility(board) * kMobilitySteps + mobility(board.passed());

  std::array<std::int16_t, std::size_t{kViews} * kRowWidth> inputs;
  for (int view = 0; view < kViews; ++view) {
    std::array<std::int16_t, kRowWidth> sum{};
    const auto add_row = [&](int row) {
      for (int i = 0; i < kRowWidth; ++i) {
        const auto total = static_cast<std::int16_t>(sum[i] + rows[row][i]);
        sum[i] = std::min<std::int16_t>(std::max<std::int16_t>(total, INT8_MIN), INT8_MAX);
      }
    };
    add_row(kEmptiesRows + board.empties());
    const Digits digits = digits_in_view(board, view);
    int first_row = 0;
    for (const kernel::Pattern& pattern : kVersion1Patterns) {
      int state = 0;
      int states = 1;
      for (int place = 0; place < pattern.size(); ++place, states *= 3) {
        state += states * digits[pattern.square(place)];
      }
      add_row(first_row + state);
      first_row += states;
    }
    add_row(last_row);
    for (int i = 0; i < kRowWidth; ++i) {
      inputs[view * kRowWidth + i] = std::max<std::int16_t>(sum[i], 0);
    }
  }

  const Head& head = heads[std::clamp((board.empties() - 5) / 4, 0, kHeads - 1)];
  int output = head.output_bias;
  for (int unit = 0; unit < kHidden; ++unit) {
    int sum = head.hidden_bias[unit];
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      sum += inputs[i] * static_cast<std::int16_t>(head.hidden_weights[unit][i]);
    }
    output += static_cast<int>(static_cast<float>(std::max(sum, 0)) * head.output_weights[unit]);
  }
  return output >> 8;
}

}  // namespace outflank
