// Rows learn by plain gradient descent, sample by sample, because each sample touches only 130 of
// them. The heads are small and dense, and learn by Adam, batch by batch.
#include "tools/train/model.hpp"

#include <random>

#include "engine/large_buffer.hpp"

#if defined(__x86_64__) && defined(__linux__) && !defined(__SANITIZE_THREAD__) && \
    !defined(__clang__) && __GNUC__ >= 12
#define OUTFLANK_VECTORISED \
  __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define OUTFLANK_VECTORISED
#endif

namespace outflank::train {
namespace {

constexpr float kRowRate = 1;
constexpr float kHeadRate = 0.0015F;
constexpr float kCommonShare = 5e-6F;  // A row that is used more often than this learns slower.
constexpr int kFloatsInCacheLine = 16;

[[gnu::always_inline]] inline void prefetch_rows(const Model& model, const ActiveRows& active) {
  for (const auto& view : active.of_views) {
    for (const int row : view) {
      __builtin_prefetch(model.rows[row].data());
      __builtin_prefetch(&model.rows[row][kFloatsInCacheLine]);
    }
  }
}

[[gnu::always_inline]] inline void adam_step(Model::AdamHead& head, const FloatHead& gradient,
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

struct RowStep {
  Model& model;
  float pace;

  [[gnu::always_inline]] void operator()(int row, const FloatRow& gradient) const {
    add_scaled(model.rows[row], -pace * model.row_rates[row], gradient);
  }
};

OUTFLANK_VECTORISED
void learn_batch(Model& model, std::span<const Sample> batch, float pace) {
  Model::AdamHead& head = model.heads[kernel::head_of(batch.front().board().empties())];
  std::array<ActiveRows, kBatchSize> active;
  for (std::size_t i = 0; i < batch.size(); ++i) {
    active[i] = active_rows(batch[i].board());
  }
  FloatHead gradient{};
  for (std::size_t i = 0; i < batch.size(); ++i) {
    Trace trace;
    forward(model.rows, head.value, active[i], trace);
    prefetch_rows(model, active[std::min(i + 1, batch.size() - 1)]);
    const OutputSlopes slopes =
        output_slopes(trace, static_cast<float>(batch[i].label) / kOutputScale);
    back_through_rows(active[i], trace, back_through_head(head.value, trace, slopes, gradient),
                      RowStep{model, pace});
  }
  adam_step(head, gradient, pace * kHeadRate);
}

void randomise(std::span<float> numbers, float spread, std::mt19937_64& random) {
  std::uniform_real_distribution<float> noise(-spread, spread);
  std::ranges::generate(numbers, [&] { return noise(random); });
}

}  // namespace

std::shared_ptr<Model> random_model(std::uint64_t seed) {
  std::mt19937_64 random(seed);
  const std::shared_ptr<Model> model = in_large_buffer<Model>();
  randomise(numbers_of(model->rows), 0.01F, random);
  // The sums and the hidden units start above zero, where they can learn.
  for (int empties = 0; empties <= kSquareCount; ++empties) {
    model->rows[kernel::kFirstEmptiesRow + empties].fill(0.2F);
  }
  FloatHead head{};
  randomise(numbers_of(head.hidden_weights), 0.2F, random);
  for (int unit = 0; unit < kernel::kHidden; ++unit) {
    head.hidden_bias[unit] = 0.3F;
    head.score.weights[unit] = unit % 2 == 0 ? 0.3F : -0.3F;
  }
  // The heads start alike, so that they agree on what the shared rows mean.
  for (Model::AdamHead& each : model->heads) {
    each.value = head;
  }
  return model;
}

void set_row_rates(Model& model, const Batches& batches) {
  constexpr std::size_t kEnoughBatches = 3000;
  std::vector<int> uses(kernel::kRowCount);
  float views = 1;
  for (const auto batch : std::span(batches).first(std::min(batches.size(), kEnoughBatches))) {
    views += static_cast<float>(batch.size() * kernel::kViews);
    for (const Sample& sample : batch) {
      const ActiveRows active = active_rows(sample.board());
      for (const auto& view : active.of_views) {
        for (const int row : view) {
          ++uses[row];
        }
      }
      for (const int row : active.common) {
        uses[row] += kernel::kViews;
      }
    }
  }
  std::ranges::transform(uses, model.row_rates.begin(), [views](int row_uses) {
    return kRowRate / std::sqrt(1 + static_cast<float>(row_uses) / views / kCommonShare);
  });
}

void learn(Model& model, std::span<const Sample> batch, float pace) {
  learn_batch(model, batch, pace);
}

}  // namespace outflank::train
