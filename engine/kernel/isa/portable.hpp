// The primitives in plain C++. Every instruction set provides these, with the same results.
#pragma once

#include "engine/kernel/network.hpp"
#include "engine/kernel/scalar_moves.hpp"

namespace outflank::kernel::portable {

using scalar::flips;
using scalar::legal_moves;

// What compilers turn into one register of 16-bit lanes.
inline constexpr int kVectorBytes = 16;

// The network's score, in 256ths of a Score and without the output's bias. Every view adds its
// patterns' rows to `first`, in order, and then `last`.
inline int run_network(const Row* rows, const Features& features, const Row& first, const Row& last,
                       const Head& head) {
  std::array<std::int16_t, kInputs> inputs;
  for (int view = 0; view < kViews; ++view) {
    std::array<std::int16_t, kRowWidth> sum{};
    const auto add = [&sum](const Row& row) {
      for (int i = 0; i < kRowWidth; ++i) {
        const auto total = static_cast<std::int16_t>(sum[i] + row.value[i]);
        sum[i] = std::min<std::int16_t>(std::max<std::int16_t>(total, -128), 127);
      }
    };
    add(first);
    for (int pattern = 0; pattern < kPatternCount; ++pattern) {
      add(rows[kMiddleRow[pattern] + features.index[view * kPatternCount + pattern]]);
    }
    add(last);
    for (int i = 0; i < kRowWidth; ++i) {
      inputs[view * kRowWidth + i] = std::max<std::int16_t>(sum[i], 0);
    }
  }
  int output = 0;
  for (int unit = 0; unit < kHidden; ++unit) {
    int sum = head.hidden_bias[unit];
    for (int i = 0; i < kInputs; ++i) {
      sum += inputs[i] * static_cast<std::int16_t>(head.hidden_weights[unit][i]);
    }
    output += static_cast<int>(static_cast<float>(std::max(sum, 0)) * head.output_weights[unit]);
  }
  return output;
}

}  // namespace outflank::kernel::portable

#include "engine/kernel/isa/one_lane.hpp"
