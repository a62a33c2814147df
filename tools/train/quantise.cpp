#include "tools/train/quantise.hpp"

#include "engine/large_buffer.hpp"
#include "engine/network/weights.hpp"

namespace outflank::train {
namespace {

// What 1.0 is as an integer, at each step through a head.
constexpr float kWeightScale = 4096;
constexpr float kHiddenSumScale = kRowScale / kPoolingFactor * kWeightScale;
constexpr float kOutputSumScale =
    kHiddenSumScale / (1 << kernel::kHiddenShift) * kWeightScale / (1 << kernel::kProductShift);
static_assert(kOutputSumScale / (1 << kernel::kOutputShift) == kOutputScale);
static_assert(kOutputScale / (1 << kernel::kSpreadShift) == kernel::kSpreadUnit);

// Calls pair(float, integer, scale, largest integer) for each number of a head.
void for_each_weight(auto& floats, auto& integers, auto pair) {
  for (int unit = 0; unit < kernel::kHidden; ++unit) {
    for (int input = 0; input < kernel::kRowWidth; ++input) {
      const int place = kernel::input_place(input);
      pair(floats.hidden_weights[unit][input], integers.hidden_weights[place / 2][unit][place % 2],
           kWeightScale, INT16_MAX);
    }
    pair(floats.hidden_bias[unit], integers.hidden_bias[unit], kHiddenSumScale,
         kernel::kLargestBias);
    pair(floats.score.weights[unit], integers.score.weights[unit], kWeightScale, INT16_MAX);
    pair(floats.spread.weights[unit], integers.spread.weights[unit], kWeightScale, INT16_MAX);
  }
  pair(floats.score.bias, integers.score.bias, kOutputSumScale, kernel::kLargestBias);
  pair(floats.spread.bias, integers.spread.bias, kOutputSumScale, kernel::kLargestBias);
}

}  // namespace

std::shared_ptr<const kernel::Network> quantise(const Model& model) {
  const auto round = []<class Integer>(float value, Integer& integer, float scale, long largest) {
    integer = static_cast<Integer>(std::clamp(std::lround(value * scale), -largest, largest));
  };
  const auto network = in_large_buffer<kernel::Network>();
  for (int row = 0; row < kernel::kRowCount; ++row) {
    for (int i = 0; i < kernel::kRowWidth; ++i) {
      round(model.rows[row][i], network->rows[row].own[i], kRowScale, INT8_MAX);
    }
  }
  pair_rows(*network);
  for (int head = 0; head < kernel::kHeads; ++head) {
    for_each_weight(model.heads[head].value, network->heads[head], round);
  }
  return network;
}

std::shared_ptr<Model> model_of(const kernel::Network& network) {
  const auto model = in_large_buffer<Model>();
  for (int row = 0; row < kernel::kRowCount; ++row) {
    std::ranges::transform(network.rows[row].own, model->rows[row].begin(),
                           [](float value) { return value / kRowScale; });
  }
  for (int head = 0; head < kernel::kHeads; ++head) {
    for_each_weight(model->heads[head].value, network.heads[head],
                    [](float& value, int integer, float scale, int /*largest*/) {
                      value = static_cast<float>(integer) / scale;
                    });
  }
  return model;
}

}  // namespace outflank::train
