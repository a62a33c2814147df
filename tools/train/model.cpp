// Rows learn by plain gradient descent, sample by sample, because each sample touches 56 of a
// hundred thousand. The heads are small and dense, and learn by Adam, batch by batch.
#include "tools/train/model.hpp"

#include <cmath>

#include "engine/symmetry.hpp"

#if defined(__x86_64__) && !defined(__SANITIZE_THREAD__)
#define OUTFLANK_VECTORISED __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define OUTFLANK_VECTORISED
#endif

namespace outflank::train {
namespace {

using kernel::kHidden;
using kernel::kInputs;
using kernel::kPatternCount;
using kernel::kRowWidth;
using kernel::kViews;

constexpr int kFloatsInCacheLine = 16;
constexpr float kRowScale = 32;                     // A row's 1.0 as an integer.
constexpr float kOutputScale = 16 * kernel::kDisc;  // The output's 1.0 as a Score.
constexpr float kLargestInput = 127 / kRowScale;

constexpr float kRowRate = 0.3F;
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
    for (int pattern = 0; pattern < kPatternCount; ++pattern) {
      rows[view][pattern] =
          kernel::kMiddleRow[pattern] + features.index[view * kPatternCount + pattern];
    }
    rows[view][kPatternCount] = kernel::kFirstEmptiesRow + board.empties();
    rows[view][kPatternCount + 1] = mobility;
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
struct alignas(64) Activations {
  Model::Inputs inputs;
  Model::Units hidden;
  float output;
};

[[gnu::always_inline]] inline void forward(std::span<const Model::Row> rows,
                                           const Model::ActiveRows& active, const Model::Head& head,
                                           Activations& seen) {
  for (int view = 0; view < kViews; ++view) {
    std::array<const float*, Model::kViewRows> terms;
    std::ranges::transform(active[view], terms.begin(), [&](int row) { return rows[row].data(); });
    for (int i = 0; i < kRowWidth; ++i) {
      float sum = 0;
      for (const float* const term : terms) {
        sum += term[i];
      }
      seen.inputs[view * kRowWidth + i] = std::min(std::max(sum, 0.0F), kLargestInput);
    }
  }
  seen.output = head.output_bias[0];
  for (int unit = 0; unit < kHidden; unit += 4) {
    std::array<float, 4> sums{};
    for (int input = 0; input < kInputs; ++input) {
      for (int i = 0; i < 4; ++i) {
        sums[i] += seen.inputs[input] * head.hidden_weights[unit + i][input];
      }
    }
    for (int i = 0; i < 4; ++i) {
      seen.hidden[unit + i] = std::max(sums[i] + head.hidden_bias[unit + i], 0.0F);
      seen.output += seen.hidden[unit + i] * head.output_weights[unit + i];
    }
  }
}

// Adds to the head's gradient, and gives that of the inputs.
[[gnu::always_inline]] inline void backward(const Model::Head& head, const Activations& seen,
                                            float error, Model::Head& gradient,
                                            Model::Inputs& of_inputs) {
  gradient.output_bias[0] += error;
  Bitboard active_units = 0;
  for (int unit = 0; unit < kHidden; ++unit) {
    active_units |= static_cast<Bitboard>(seen.hidden[unit] > 0) << unit;
  }
  for (const int unit : Squares(active_units)) {
    const float of_unit = error * head.output_weights[unit];
    gradient.output_weights[unit] += error * seen.hidden[unit];
    gradient.hidden_bias[unit] += of_unit;
    for (int input = 0; input < kInputs; ++input) {
      of_inputs[input] += of_unit * head.hidden_weights[unit][input];
      gradient.hidden_weights[unit][input] += of_unit * seen.inputs[input];
    }
  }
  for (int input = 0; input < kInputs; ++input) {
    of_inputs[input] *= seen.inputs[input] > 0 ? 1.0F : 0.0F;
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
  std::array<Model::ActiveRows, Model::kBatchSize> active;
  for (std::size_t i = 0; i < batch.size(); ++i) {
    active[i] = active_rows(kernel, batch[i].board());
  }

  Model::Head gradient{};
  for (std::size_t i = 0; i < batch.size(); ++i) {
    Activations seen;
    forward(rows, active[i], head.value, seen);
    const float error = std::clamp(seen.output - static_cast<float>(batch[i].label) / kOutputScale,
                                   -kLargestError, kLargestError);
    alignas(64) Model::Inputs of_inputs{};
    backward(head.value, seen, error, gradient, of_inputs);
    const Model::ActiveRows& next = active[std::min(i + 1, batch.size() - 1)];
    for (int view = 0; view < kViews; ++view) {
      for (int slot = 0; slot < Model::kViewRows; ++slot) {
        const int row = active[i][view][slot];
        const float rate = pace * row_rates[row];
        for (int number = 0; number < kRowWidth; number += kFloatsInCacheLine) {
          __builtin_prefetch(&rows[next[view][slot]][number]);
        }
        for (int number = 0; number < kRowWidth; ++number) {
          rows[row][number] -= rate * of_inputs[view * kRowWidth + number];
        }
      }
    }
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
    const std::span weights = head.hidden_weights[unit];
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
    std::ranges::transform(quantised.hidden_weights[unit], head.hidden_weights[unit].begin(),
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
