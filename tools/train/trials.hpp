// What the guide learns from: nodes like those of a proof, with the cost of trying each move first.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "engine/network/weights.hpp"
#include "engine/rules/stop.hpp"
#include "tools/train/samples.hpp"

namespace outflank::train {

struct TriedMove {
  std::uint32_t nodes;
  std::uint8_t square;
  bool cuts;
};

// It has two moves or more, and at least one of them scores more than `alpha` discs.
struct Trial {
  Board board;
  int alpha;
  std::vector<TriedMove> moves;
};

struct TrialSettings {
  int walks = 1'200'000;  // Each gives about three trials.
  std::uint64_t seed = 1;
  int threads = 1;
};

// The same whatever the number of threads. Only some of them if it is stopped.
std::vector<Trial> make_trials(const Weights& weights, const GameFiles& files,
                               const TrialSettings& settings, const StopToken& stop);

}  // namespace outflank::train
