// Fits ProbCut's margins, by comparing shallow searches with deep ones.
#pragma once

#include <memory>

#include "engine/network/weights.hpp"
#include "engine/rules/stop.hpp"
#include "tools/train/samples.hpp"

namespace outflank::train {

struct MarginFit {
  int positions = 1200;
  int depth = 10;          // The deepest midgame search.
  int exact_empties = 20;  // The largest solve.
  int threads = 1;
};

// A copy of `weights` with new margins. Null if it was stopped.
std::shared_ptr<const Weights> fit_margins(const std::shared_ptr<const Weights>& weights,
                                           const GameFiles& files, const MarginFit& settings,
                                           const StopToken& stop);

}  // namespace outflank::train
