// Labelled positions, taken from self-play games.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "engine/rules/board.hpp"

namespace outflank::train {

struct __attribute__((packed)) Sample {
  Bitboard player;
  Bitboard opponent;
  std::int16_t label;  // A Score.

  Board board() const { return {player, opponent}; }
};

struct Samples {
  std::vector<Sample> training;
  std::vector<Sample> held_out;  // From whole games, one in a hundred, that fitting never sees.
  std::size_t games = 0;
};

using GameFiles = std::vector<std::filesystem::path>;

// The game files in these folders and below, in a fixed order. Throws Error if there is none.
GameFiles find_game_files(const std::vector<std::filesystem::path>& folders);

// Throws Error, naming the file, if it is damaged.
Samples read_samples(const std::filesystem::path& file);

}  // namespace outflank::train
