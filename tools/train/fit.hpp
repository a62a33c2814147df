// Fits the network to self-play games.
#pragma once

#include <memory>

#include "engine/network/weights.hpp"
#include "engine/rules/stop.hpp"
#include "tools/train/samples.hpp"

namespace outflank::train {

struct Fit {
  double epochs = 2;
  double pace = 1;  // The first learning rate, as a share of that for a new network.
  std::uint64_t seed = 1;
  int threads = 1;  // With more than one, two runs give slightly different weights.
  // A new network if null. Weights of version 1 have another shape, so a new network imitates them.
  std::shared_ptr<const Weights> start{};
  // Saved after each round but the last, and read if it exists. The caller removes it.
  std::filesystem::path checkpoint{};
};

std::filesystem::path checkpoint_beside(const std::filesystem::path& weights_file);

// Holds only one round's files in memory. The weights keep the start's ProbCut margins.
// Null if it was stopped.
std::shared_ptr<const Weights> fit_weights(const GameFiles& files, const Fit& settings,
                                           const StopToken& stop);

}  // namespace outflank::train
