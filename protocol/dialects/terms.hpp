// The terms in which Edax's console, Cassio and xboard ask for a search and describe its lines.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "engine/request.hpp"
#include "engine/result.hpp"

namespace outflank {

// Replaces the depth, the level and the thresholds, and leaves any budget as it is. The search is
// a solve only if the depth reaches the end of the game.
void limit_to_depth(Limits& limits, int depth);

int whole_discs(const Line& line);

// These dialects take a depth that equals the empties, with a confidence of 100, for a proof.
struct Certainty {
  int depth;
  int confidence;
};
Certainty certainty_of(const Line& line, int empties);

// One side's moves are in upper case, and the other's in lower case: "f5 D6 c3".
std::string in_alternate_cases(std::span<const Move> moves, bool starts_in_upper_case,
                               std::string_view pass, std::string_view separator);

}  // namespace outflank
