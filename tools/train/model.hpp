// The network of engine/kernel/network.hpp in floating point, and how it learns.
#pragma once

#include <array>
#include <random>
#include <span>

#include "engine/kernel/kernel.hpp"
#include "engine/large_buffer.hpp"
#include "tools/train/samples.hpp"

namespace outflank::train {

class Model {
 public:
  static constexpr int kBatchSize = 128;

  // Starts from `weights`, or from noise if that is null.
  Model(const Weights* weights, std::mt19937_64& random);

  // Rows that come up often take smaller steps. Call it before learn().
  void weigh_rows(const SamplesByPhase& samples, std::mt19937_64& random);

  // One step on up to kBatchSize samples of one phase, each seen in a random mirror image.
  // `pace` falls from 1 to 0 over the fit.
  void learn(std::span<const Sample> batch, float pace, std::mt19937_64& random);

  // Leaves the ProbCut margins as they are.
  void quantise(Weights& weights) const;

  static constexpr int kViewRows = kernel::kPatternCount + 2;
  using ActiveRows = std::array<std::array<int, kViewRows>, kernel::kViews>;

  using Row = std::array<float, kernel::kRowWidth>;
  using Inputs = std::array<Row, kernel::kViews>;
  using Units = std::array<float, kernel::kHidden>;

  struct alignas(64) Head {
    std::array<Inputs, kernel::kHidden> hidden_weights;
    Units hidden_bias;
    Units output_weights;
    Units output_bias;  // Only its first number is used.
  };

  struct AdamHead {
    Head value;
    Head mean;
    Head square;
    int steps;
  };

 private:
  const kernel::Kernel& kernel_ = kernel::kernel_for(Cpu::kAuto);
  LargeBuffer row_memory_{kernel::kRowCount * sizeof(Row)};
  std::span<Row> rows_{row_memory_.as<Row>(), kernel::kRowCount};
  std::vector<float> row_rates_;
  std::vector<AdamHead> heads_{kernel::kPhases};
};

}  // namespace outflank::train
