// Turns limits into the rounds of a search.
#pragma once

#include <vector>

#include "engine/kernel/score.hpp"
#include "engine/request.hpp"

namespace outflank {

// The most empties at which a level searches to the end of the game.
struct Thresholds {
  int selective_empties;  // With ProbCut, for an estimate.
  int wld_empties;
  int exact_empties;
};

Thresholds level_thresholds(int level);

struct Round {
  kernel::Draft draft;
  bool wld = false;  // Asks only for the score's sign.
  // Leaves the best move in its place unless another is clearly better.
  bool is_lenient = false;
};

// Never empty. `selective` says whether the evaluation has ProbCut margins.
std::vector<Round> make_plan(const Limits& limits, int empties, bool selective,
                             bool has_time_to_solve = false);

}  // namespace outflank
