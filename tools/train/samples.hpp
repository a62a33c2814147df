// Labelled positions, taken from self-play games.
#pragma once

#include <array>
#include <filesystem>
#include <vector>

#include "engine/kernel/network.hpp"

namespace outflank::train {

struct __attribute__((packed)) Sample {
  Bitboard player;
  Bitboard opponent;
  std::int16_t label;  // A Score.

  Board board() const { return {player, opponent}; }
};

using SamplesByPhase = std::array<std::vector<Sample>, kernel::kPhases>;

struct Samples {
  SamplesByPhase training;
  SamplesByPhase held_out;  // Whole games, one in a hundred, that fitting never sees.
  std::size_t games = 0;
};

Samples load_samples(const std::vector<std::filesystem::path>& folders);

}  // namespace outflank::train
