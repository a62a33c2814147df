// How far the evaluation is from the labels, by phase of the game.
#pragma once

#include <string>
#include <vector>

#include "tools/train/samples.hpp"

namespace outflank::train {

struct PhaseError {
  int least_empties = kSquareCount;
  int most_empties = 0;
  std::size_t positions = 0;
  double mean = 0;  // Absolute, in discs.
  double root_mean_square = 0;
};

// Uses the engine's own integer evaluation. Phases with no sample are left out.
std::vector<PhaseError> measure_errors(const Weights& weights, const SamplesByPhase& samples);

std::string error_table(const std::vector<PhaseError>& errors);
std::string error_plot(const std::vector<PhaseError>& errors);  // SVG.

}  // namespace outflank::train
