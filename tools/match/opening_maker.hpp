// Finds balanced openings by search. It wrote the built-in set, balanced_openings.txt.
#pragma once

#include <cstdint>
#include <string>

#include "engine/rules/stop.hpp"

namespace outflank::match {

struct OpeningRecipe {
  std::uint64_t count = 0;
  int depth = 14;
  std::uint64_t seed = 0;
  int threads = 1;
};

// A file for --openings: lines of 8 moves that end within 2 discs of even, no two in the same
// position in any symmetry. It has fewer than `count` if there are no more or on a stop, and does
// not depend on the threads.
std::string make_openings(const OpeningRecipe& recipe, const StopToken& stop);

}  // namespace outflank::match
