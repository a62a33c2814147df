// Plays the games that the evaluation is fitted to.
#pragma once

#include <filesystem>
#include <memory>

#include "engine/network/weights.hpp"
#include "engine/rules/stop.hpp"

namespace outflank::train {

struct SelfPlay {
  std::filesystem::path folder{};
  int games = 100'000;
  int depth = 4;
  int exact_empties = 13;
  std::uint64_t seed = 1;
  int shard = 1;  // This machine's part, from 1 to `shards`.
  int shards = 1;
  int threads = 1;
  bool classic = false;
  std::shared_ptr<const Weights> weights{};  // The built-in ones if null.
};

// Games are played in batches, a file each, whose content depends on the settings and the batch's
// number alone. Batches that the folder has are skipped. False if it was stopped.
bool run_selfplay(const SelfPlay& settings, const StopToken& stop);

}  // namespace outflank::train
