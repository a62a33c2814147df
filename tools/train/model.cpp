// Rows learn by plain gradient descent, sample by sample, because each sample touches 56 of a
// hundred thousand. The heads are small and dense, and learn by Adam, batch by batch.
#include "tools/train/model.hpp"

#include <cmath>

#include "engine/symmetry.hpp"

#if defined(__x86_64__) && !defined(__SANITIZE_THREAD__) && !defined(__clang__) && __GNUC__ >= 12
#define OUTFLANK_VECTORISED \
  __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define OUTFLANK_VECTORISED
#endif

namespace outflank::train {
namespace {

using kernel::kHidden;
using kernel::kPatternCount;
using kernel::kRowWidth;
using kernel::kViews;

constexpr int kFloatsInCacheLine = 16;
constexpr std::size_t kTracesAtOnce = 32;

constexpr float kRowScale = 32;                     // A row's 1.0 as an integer.
constexpr float kOutputScale = 16 * kernel::kDisc;  // The output's 1.0 as a Score.
constexpr float kLargestInput = 127 / kRowScale;
constexpr float kLeastSum = -128 / kRowScale;

constexpr float kRowRate = 0.7F;
constexpr float kHeadRate = 0.001F;
constexpr float kCommonShare = 0.001F;  // A row that is used more often than this learns slower.
constexpr float kRowNoise = 0.01F;
// A blunder later in the game can make a label far off, so large errors count only in part.
constexpr float kLargestError = 12 * kernel::kDisc / kOutputScale;

[[gnu::always_inline]] inline Model::ActiveRows active_rows(const kernel::Kernel& kernel,
                                                            Board board) {
  const kernel::RowFeatures& table = kernel::row_features();
  kernel::Features features{};
  for (int row = 0; row < 8; ++row) {
    const kernel::Features& own = table[row][(board.player >> (8 * row)) & 255];
    const kernel::Features& other = table[row][(board.opponent >> (8 * row)) & 255];
    for (int i = 0; i < kernel::kFeatureCount; ++i) {
      features.index[i] =
          static_cast<std::int16_t>(features.index[i] + own.index[i] - other.index[i]);
    }
  }
  const int mobility =
      kernel::mobility_row(kernel.legal_moves(board), kernel.legal_moves(board.passed()));
  Model::ActiveRows rows;
  for (int view = 0; view < kViews; ++view) {
    rows[view].front() = kernel::kFirstEmptiesRow + board.empties();
    for (int pattern = 0; pattern < kPatternCount; ++pattern) {
      rows[view][pattern + 1] =
          kernel::kMiddleRow[pattern] + features.index[view * kPatternCount + pattern];
    }
    rows[view].back() = mobility;
  }
  return rows;
}

// Any block of floats as a flat list.
template <class Block>
auto numbers_of(Block& block) {
  using Number = std::conditional_t<std::is_const_v<Block>, const float, float>;
  constexpr std::size_t kBytes = sizeof(Block);
  constexpr std::size_t kCount = kBytes / sizeof(float);
  return std::span<Number, kCount>(reinterpret_cast<Number*>(&block), kCount);
}

// The loops from here on are plain, so that the compiler vectorises them at each CPU's own width.
// They go by a row's width, which fits in registers.
[[gnu::always_inline]] inline void add_scaled(Model::Row& sum, float factor,
                                              const Model::Row& row) {
  for (int i = 0; i < kRowWidth; ++i) {
    sum[i] += factor * row[i];
  }
}

// One sample's way through the network and back.
struct alignas(64) Trace {
  Model::Inputs inputs;
  Model::Units hidden;
  Bitboard active_units;
  float output;
  float error;
  Model::ActiveRows rows;
};

[[gnu::always_inline]] inline void forward(std::span<const Model::Row> rows,
                                           const Model::Head& head, Trace& trace) {
  for (int view = 0; view < kViews; ++view) {
    Model::Row sum{};
    // The sums saturate at each step, just as the engine's bytes do.
    for (const int row : trace.rows[view]) {
      for (int i = 0; i < kRowWidth; ++i) {
        const float total = sum[i] + rows[row][i];
        const float floored = total > kLeastSum ? total : kLeastSum;
        sum[i] = floored < kLargestInput ? floored : kLargestInput;
      }
    }
    for (int i = 0; i < kRowWidth; ++i) {
      trace.inputs[view][i] = sum[i] > 0 ? sum[i] : 0;
    }
  }
  for (int unit = 0; unit < kHidden; ++unit) {
    float sum = 0;
    for (int i = 0; i < kRowWidth; ++i) {
#pragma GCC unroll 4
      for (int view = 0; view < kViews; ++view) {
        sum += trace.inputs[view][i] * head.hidden_weights[unit][view][i];
      }
    }
    trace.hidden[unit] = sum + head.hidden_bias[unit];
  }
  trace.output = head.output_bias[0];
  trace.active_units = 0;
  for (int unit = 0; unit < kHidden; ++unit) {
    trace.output += std::max(trace.hidden[unit], 0.0F) * head.output_weights[unit];
    trace.active_units |= static_cast<Bitboard>(trace.hidden[unit] > 0) << unit;
  }
}

[[gnu::always_inline]] inline Model::Row gradient_of_view(const Model::Head& head,
                                                          const Trace& trace, int view) {
  Model::Row sum{};
  for (const int unit : Squares(trace.active_units)) {
    add_scaled(sum, head.output_weights[unit], head.hidden_weights[unit][view]);
  }
  for (int i = 0; i < kRowWidth; ++i) {
    const float input = trace.inputs[view][i];
    sum[i] *= (input < kLargestInput ? input : 0) > 0 ? trace.error : 0.0F;
  }
  return sum;
}

// Adds to `gradient`. A few traces at a time stay in the cache.
[[gnu::always_inline]] inline void add_gradient_of_head(const Model::Head& head,
                                                        std::span<const Trace> traces,
                                                        Model::Head& gradient) {
  for (const Trace& trace : traces) {
    gradient.output_bias[0] += trace.error;
  }
  for (int unit = 0; unit < kHidden; ++unit) {
    Bitboard active_traces = 0;
    for (std::size_t i = 0; i < traces.size(); ++i) {
      active_traces |= (traces[i].active_units >> unit & 1) << i;
    }
    const float weight = head.output_weights[unit];
    for (const int i : Squares(active_traces)) {
      gradient.output_weights[unit] += traces[i].error * traces[i].hidden[unit];
      gradient.hidden_bias[unit] += traces[i].error * weight;
    }
    for (int view = 0; view < kViews; ++view) {
      Model::Row sum{};
      for (const int i : Squares(active_traces)) {
        add_scaled(sum, traces[i].error, traces[i].inputs[view]);
      }
      add_scaled(gradient.hidden_weights[unit][view], weight, sum);
    }
  }
}

[[gnu::always_inline]] inline void adam_step(Model::AdamHead& head, Model::Head& gradient,
                                             float rate) {
  constexpr float kMeanDecay = 0.9F;
  constexpr float kSquareDecay = 0.998F;
  const auto steps = static_cast<float>(++head.steps);
  rate *= std::sqrt(1 - std::pow(kSquareDecay, steps)) / (1 - std::pow(kMeanDecay, steps));
  const std::span values = numbers_of(head.value);
  const std::span means = numbers_of(head.mean);
  const std::span squares = numbers_of(head.square);
  const std::span slopes = numbers_of(gradient);
  for (std::size_t i = 0; i < values.size(); ++i) {
    // The tiny terms keep an idle weight's averages from becoming denormal, which is slow.
    means[i] = kMeanDecay * means[i] + (1 - kMeanDecay) * slopes[i] + 1e-20F;
    squares[i] = kSquareDecay * squares[i] + (1 - kSquareDecay) * slopes[i] * slopes[i] + 1e-12F;
    values[i] -= rate * means[i] / std::sqrt(squares[i]);
  }
}

OUTFLANK_VECTORISED
void learn_batch(const kernel::Kernel& kernel, std::span<Model::Row> rows,
                 std::span<const float> row_rates, Model::AdamHead& head,
                 std::span<const Sample> batch, float pace) {
  std::array<Trace, Model::kBatchSize> traces;
  for (std::size_t i = 0; i < batch.size(); ++i) {
    traces[i].rows = active_rows(kernel, batch[i].board());
  }
  for (std::size_t i = 0; i < batch.size(); ++i) {
    Trace& trace = traces[i];
    forward(rows, head.value, trace);
    trace.error = std::clamp(trace.output - static_cast<float>(batch[i].label) / kOutputScale,
                             -kLargestError, kLargestError);
    const Model::ActiveRows& next = traces[std::min(i + 1, batch.size() - 1)].rows;
    for (int view = 0; view < kViews; ++view) {
      const Model::Row of_view = gradient_of_view(head.value, trace, view);
      for (int slot = 0; slot < Model::kViewRows; ++slot) {
        for (int number = 0; number < kRowWidth; number += kFloatsInCacheLine) {
          __builtin_prefetch(&rows[next[view][slot]][number]);
        }
        const int row = trace.rows[view][slot];
        add_scaled(rows[row], -pace * row_rates[row], of_view);
      }
    }
  }

  Model::Head gradient{};
  for (std::size_t first = 0; first < batch.size(); first += kTracesAtOnce) {
    add_gradient_of_head(
        head.value, std::span(traces).subspan(first, std::min(kTracesAtOnce, batch.size() - first)),
        gradient);
  }
  adam_step(head, gradient, pace * kHeadRate);
}

void randomise(std::span<float> numbers, float spread, std::mt19937_64& random) {
  std::uniform_real_distribution<float> noise(-spread, spread);
  std::ranges::generate(numbers, [&] { return noise(random); });
}

void randomise_head(Model::Head& head, std::mt19937_64& random) {
  randomise(numbers_of(head.hidden_weights), 0.1F, random);
  for (int unit = 0; unit < kHidden; ++unit) {
    head.hidden_bias[unit] = 0.3F;
    head.output_weights[unit] = unit % 2 == 0 ? 0.3F : -0.3F;
  }
}

// A unit's weights are scaled to fill their integer range, and its output weight undoes that.
void quantise_head(const Model::Head& head, kernel::Head& quantised) {
  for (int unit = 0; unit < kHidden; ++unit) {
    const std::span weights = numbers_of(head.hidden_weights[unit]);
    const auto [least, most] = std::ranges::minmax(weights);
    const float scale = kernel::kMaxHiddenWeight / std::max({-least, most, 0.01F});
    std::ranges::transform(weights, quantised.hidden_weights[unit].begin(),
                           [scale](float weight) { return std::lround(weight * scale); });
    quantised.hidden_bias[unit] =
        static_cast<int>(std::lround(head.hidden_bias[unit] * scale * kRowScale));
    quantised.output_weights[unit] =
        head.output_weights[unit] * kOutputScale * 256 / (scale * kRowScale);
  }
  quantised.output_bias =
      static_cast<int>(std::lround(head.output_bias[0] * kOutputScale * 256)) + 128;
}

// The scale that quantising took out is lost; any will do, so each output weight becomes 0.3.
void restore_head(const kernel::Head& quantised, Model::Head& head) {
  for (int unit = 0; unit < kHidden; ++unit) {
    head.output_weights[unit] = std::copysign(0.3F, quantised.output_weights[unit]);
    const float step = quantised.output_weights[unit] * kRowScale /
                       (head.output_weights[unit] * kOutputScale * 256);
    std::ranges::transform(quantised.hidden_weights[unit],
                           numbers_of(head.hidden_weights[unit]).begin(),
                           [step](float weight) { return weight * step; });
    head.hidden_bias[unit] = static_cast<float>(quantised.hidden_bias[unit]) * step / kRowScale;
  }
  head.output_bias[0] = static_cast<float>(quantised.output_bias - 128) / (kOutputScale * 256);
}

}  // namespace

Model::Model(const Weights* weights, std::mt19937_64& random) {
  if (weights == nullptr) {
    for (Row& row : rows_) {
      randomise(row, kRowNoise, random);
    }
    for (int empties = 0; empties <= kSquareCount; ++empties) {
      std::ranges::fill(rows_[kernel::kFirstEmptiesRow + empties], 0.1F);
    }
    // The phases start alike, so that they agree on what the shared rows mean.
    randomise_head(heads_.front().value, random);
    std::ranges::fill(heads_, heads_.front());
    return;
  }
  for (int row = 0; row < kernel::kRowCount; ++row) {
    std::ranges::transform(weights->rows[row].value, rows_[row].begin(),
                           [](float value) { return value / kRowScale; });
  }
  for (int phase = 0; phase < kernel::kPhases; ++phase) {
    restore_head(weights->heads[phase], heads_[phase].value);
  }
}

void Model::weigh_rows(const SamplesByPhase& samples, std::mt19937_64& random) {
  constexpr int kDrawsPerPhase = 40'000;
  std::vector<int> uses(kernel::kRowCount);
  for (const std::vector<Sample>& phase : samples) {
    for (int draw = 0; draw < kDrawsPerPhase && !phase.empty(); ++draw) {
      const Board board = transform(phase[random() % phase.size()].board(), draw % 2);
      for (const auto& view : active_rows(kernel_, board)) {
        for (const int row : view) {
          ++uses[row];
        }
      }
    }
  }
  row_rates_.resize(kernel::kRowCount);
  std::ranges::transform(uses, row_rates_.begin(), [](int row_uses) {
    const float share = static_cast<float>(row_uses) / (kDrawsPerPhase * kernel::kPhases * kViews);
    return kRowRate / std::sqrt(1 + share / kCommonShare);
  });
}

void Model::learn(std::span<const Sample> batch, float pace, std::mt19937_64& random) {
  std::array<Sample, kBatchSize> mirrored;
  for (std::size_t i = 0; i < batch.size(); ++i) {
    const Board board =
        transform(batch[i].board(), static_cast<Symmetry>(random() % kSymmetryCount));
    mirrored[i] = {board.player, board.opponent, batch[i].label};
  }
  AdamHead& head = heads_[kernel::phase_of(batch.front().board().empties())];
  learn_batch(kernel_, rows_, row_rates_, head, std::span(mirrored).first(batch.size()), pace);
}

void Model::quantise(Weights& weights) const {
  for (int row = 0; row < kernel::kRowCount; ++row) {
    std::ranges::transform(rows_[row], weights.rows[row].value.begin(), [](float value) {
      return std::clamp<long>(std::lround(value * kRowScale), -127, 127);
    });
  }
  for (int phase = 0; phase < kernel::kPhases; ++phase) {
    quantise_head(heads_[phase].value, weights.heads[phase]);
  }
}

}  // namespace outflank::train
