// The home-computer programs that Outflank descends from, each a row of data over the one search.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/request.hpp"

namespace outflank {

// How a preset searches in one part of the game.
struct PresetStage {
  int min_depth = 1;  // With many moves to choose from.
  int max_depth = 1;  // With few.
  ClassicWeights weights{};
};

struct Preset {
  std::string_view name;
  int book_moves = 0;   // How many moves of a game may come from the small book.
  PresetStage early{};  // Moves 1 to 40.
  PresetStage late{};
  // If not 0, the depth is the one asked for, or else this, held to the stage's range.
  int default_depth = 0;
  int wld_empties = 0;
  int exact_empties = 0;
  std::optional<Ordering> ordering{};  // In place of the request's.

  bool uses_book(Board board) const;
  // The request with this preset's schedule in place of its own. Its budgets still hold.
  Request schedule(Request request) const;
};

std::vector<std::string> preset_names();
const Preset& find_preset(std::string_view name);  // In any case. Throws Error.

}  // namespace outflank
