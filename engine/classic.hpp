// The hand-made evaluation.
#pragma once

#include "engine/board.hpp"

namespace outflank {

// What each term is worth, in discs.
struct ClassicWeights {
  double mobility = 1.0;
  double corner = 8.0;
  double beside_empty_corner = -3.0;

  bool operator==(const ClassicWeights&) const = default;
};

// Discs, for the side to move.
double classic_score(Board board, const ClassicWeights& weights);

}  // namespace outflank
