// A network that is being fitted, and how it learns.
#pragma once

#include <memory>
#include <span>

#include "tools/train/float_network.hpp"
#include "tools/train/samples.hpp"

namespace outflank::train {

inline constexpr int kBatchSize = 128;
using Batches = std::vector<std::span<const Sample>>;

// Plain bytes, so that a checkpoint can hold it as it is.
struct Model {
  struct AdamHead {
    FloatHead value;
    FloatHead mean;
    FloatHead square;
    int steps;
  };

  std::array<FloatRow, kernel::kRowCount> rows;
  std::array<float, kernel::kRowCount> row_rates;
  std::array<AdamHead, kernel::kHeads> heads;
};

std::shared_ptr<Model> random_model(std::uint64_t seed);

// Makes the rows that come up often in these batches take smaller steps. Call it before learn().
void set_row_rates(Model& model, const Batches& batches);

// One step on up to kBatchSize samples that have the same head. `pace` scales the learning rates.
// Several threads may call it at once, without a lock (Hogwild: Niu and others, 2011). They seldom
// write the same numbers at the same moment, and then one small update is lost.
void learn(Model& model, std::span<const Sample> batch, float pace);

}  // namespace outflank::train
