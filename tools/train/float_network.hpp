// The network of engine/network/network.hpp in floating point, and its gradients.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <type_traits>

#include "tools/train/active_rows.hpp"
#include "tools/train/float_row.hpp"

namespace outflank::train {

inline constexpr float kRowScale = 32;                     // A row's 1.0 as an integer.
inline constexpr float kPoolingFactor = 0.25F;             // Of the sum over the views.
inline constexpr float kOutputScale = 16 * kernel::kDisc;  // The score's 1.0 as a Score.
inline constexpr float kLargestSum = INT8_MAX / kRowScale;
inline constexpr float kLeastSum = INT8_MIN / kRowScale;

// A blunder later in the game can make a label far off, so larger errors count only in part.
inline constexpr float kLargestError = 12 * kernel::kDisc / kOutputScale;
inline constexpr float kErrorAtZeroSpread = 4 * kernel::kDisc / kOutputScale;
// The spread matters less than the score, with which it shares all but the last layer.
inline constexpr float kSpreadImportance = 0.02F;

using FloatUnits = std::array<float, kernel::kHidden>;

struct FloatOutput {
  FloatUnits weights;
  float bias;
};

struct alignas(64) FloatHead {
  std::array<FloatRow, kernel::kHidden> hidden_weights;
  FloatUnits hidden_bias;
  FloatOutput score;
  FloatOutput spread;
};

// Any block of floats as a flat list.
template <class Block>
auto numbers_of(Block& block) {
  using Number = std::conditional_t<std::is_const_v<Block>, const float, float>;
  constexpr std::size_t kBytes = sizeof(Block);
  constexpr std::size_t kCount = kBytes / sizeof(float);
  return std::span<Number, kCount>(reinterpret_cast<Number*>(&block), kCount);
}

// The values on one board's way through the network.
struct alignas(64) Trace {
  std::array<FloatRow, kernel::kViews> views;
  FloatRow pooled;
  FloatUnits hidden;
  float score;
  float spread;
};

// The slopes of the loss at the two outputs.
struct OutputSlopes {
  float score;
  float spread;
};

// The sums saturate at each step, just as the engine's bytes do.
[[gnu::always_inline]] inline void add_saturating(FloatRow& sum, const FloatRow& row) {
  add_scaled(sum, 1, row);
  clamp_row(sum, kLeastSum, kLargestSum);
}

[[gnu::always_inline]] inline void forward(std::span<const FloatRow> rows, const FloatHead& head,
                                           const ActiveRows& active, Trace& trace) {
  FloatRow common = rows[active.common[0]];
  add_saturating(common, rows[active.common[1]]);
  FloatRow pooled{};
  for (int view = 0; view < kernel::kViews; ++view) {
    FloatRow sum{};
    for (const int row : active.of_views[view]) {
      add_saturating(sum, rows[row]);
    }
    add_saturating(sum, common);
    clamp_row(sum, 0, kLargestSum);
    trace.views[view] = sum;
    add_scaled(pooled, kPoolingFactor, sum);
  }
  trace.pooled = pooled;
  trace.score = head.score.bias;
  trace.spread = head.spread.bias;
  for (int unit = 0; unit < kernel::kHidden; ++unit) {
    const float sum = dot_product(pooled, head.hidden_weights[unit]);
    trace.hidden[unit] = std::max(sum + head.hidden_bias[unit], 0.0F);
    trace.score += trace.hidden[unit] * head.score.weights[unit];
    trace.spread += trace.hidden[unit] * head.spread.weights[unit];
  }
}

// The score has Huber's loss. The spread is fitted to the score's error by maximum likelihood, as
// the logarithm of a Laplace distribution's scale.
[[gnu::always_inline]] inline OutputSlopes output_slopes(const Trace& trace, float label) {
  constexpr float kLargestSurprise = 5;
  const float error = trace.score - label;
  const float surprise = std::abs(error) / kErrorAtZeroSpread * std::exp(-trace.spread);
  return {std::clamp(error, -kLargestError, kLargestError),
          kSpreadImportance * (1 - std::min(surprise, kLargestSurprise))};
}

// Adds the head's gradient to `gradient`, and returns that of the pooled sums.
[[gnu::always_inline]] inline FloatRow back_through_head(const FloatHead& head, const Trace& trace,
                                                         OutputSlopes slopes,
                                                         FloatHead& __restrict gradient) {
  gradient.score.bias += slopes.score;
  gradient.spread.bias += slopes.spread;
  FloatRow of_pooled{};
  for (int unit = 0; unit < kernel::kHidden; ++unit) {
    const float value = trace.hidden[unit];
    const float slope = value > 0 ? slopes.score * head.score.weights[unit] +
                                        slopes.spread * head.spread.weights[unit]
                                  : 0;
    gradient.score.weights[unit] += slopes.score * value;
    gradient.spread.weights[unit] += slopes.spread * value;
    gradient.hidden_bias[unit] += slope;
    add_scaled(gradient.hidden_weights[unit], slope, trace.pooled);
    add_scaled(of_pooled, slope, head.hidden_weights[unit]);
  }
  return of_pooled;
}

// Calls take(row, gradient) for every use of a row. Saturation on the way to a sum is ignored.
template <class Take>
[[gnu::always_inline]] inline void back_through_rows(const ActiveRows& active, const Trace& trace,
                                                     const FloatRow& of_pooled, Take take) {
  FloatRow of_common{};
  for (int view = 0; view < kernel::kViews; ++view) {
    FloatRow of_view{};
    add_scaled(of_view, kPoolingFactor, of_pooled);
    keep_where_between(of_view, trace.views[view], 0, kLargestSum);
    add_scaled(of_common, 1, of_view);
    for (const int row : active.of_views[view]) {
      take(row, of_view);
    }
  }
  for (const int row : active.common) {
    take(row, of_common);
  }
}

}  // namespace outflank::train
