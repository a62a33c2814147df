// Makes weights from nothing: generation after generation of self-play and fitting.
#pragma once

#include <filesystem>
#include <memory>

#include "engine/network/weights.hpp"
#include "engine/rules/stop.hpp"

namespace outflank::train {

struct Recipe {
  std::filesystem::path folder{};
  double scale = 1;  // Multiplies the number of games.
  std::uint64_t seed = 1;
  int threads = 1;
};

// Keeps each generation's games and weights in the folder, and goes on from what it finds there.
// Null if it was stopped.
std::shared_ptr<const Weights> run_recipe(const Recipe& recipe, const StopToken& stop);

}  // namespace outflank::train
