// Fits the network to samples.
#pragma once

#include <memory>
#include <stop_token>

#include "engine/weights.hpp"
#include "tools/train/samples.hpp"

namespace outflank::train {

struct Fit {
  double epochs = 2;
  double pace = 1;  // The first learning rate, as a share of that for a new network.
  std::uint64_t seed = 1;
  std::shared_ptr<const Weights> start{};  // A new network if null.
};

// Shuffles the samples. The weights keep the start's ProbCut margins. Null if it was stopped.
std::shared_ptr<Weights> fit_weights(SamplesByPhase& samples, const Fit& settings,
                                     const std::stop_token& stop);

}  // namespace outflank::train
