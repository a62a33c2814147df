// How far the evaluation is from the labels, by stage of the game.
#pragma once

#include <string>
#include <vector>

#include "engine/network/weights.hpp"
#include "tools/train/samples.hpp"

namespace outflank::train {

struct StageError {
  int least_empties = kSquareCount;
  int most_empties = 0;
  std::size_t positions = 0;
  double mean = 0;  // Absolute, in discs.
  double root_mean_square = 0;
};

struct Validation {
  std::vector<StageError> errors;  // Stages with no sample are left out.
  std::size_t games = 0;
};

// Measures the engine's own integer evaluation on the held-out games of these files.
Validation validate(const Weights& weights, const GameFiles& files);

std::string error_table(const std::vector<StageError>& errors);
std::string error_plot(const std::vector<StageError>& errors);  // SVG.

}  // namespace outflank::train
