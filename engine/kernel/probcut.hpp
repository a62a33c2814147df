// The margins of Multi-ProbCut (Buro, 1997): how far outside the window a shallow score has to be
// for the deep search to be skipped.
#pragma once

#include <array>
#include <cstdint>

#include "engine/kernel/network.hpp"
#include "engine/kernel/score.hpp"

namespace outflank::kernel {

// Below this many empties, solving is cheaper than guessing.
inline constexpr int kLeastSelectiveEmpties = 12;

// The depth of the search that stands in for one of `draft`. At 0 it is the evaluation.
int probe_depth(Draft draft, int empties);

// The inputs of an ErrorModel. For a search to the end, `deep` is the number of empties.
ErrorModel probcut_terms(int empties, int shallow, int deep);

// The share of normally distributed errors that lie within the margins of a search to the end.
int confidence_percent(Draft draft);

class ProbCut {
 public:
  struct Margins {
    std::int16_t probe_depth;
    std::int16_t probe;       // For the shallow search.
    std::int16_t evaluation;  // For the evaluation alone.
  };

  explicit ProbCut(const Weights& weights);

  Margins margins(Draft draft, int empties) const { return margins_[empties][draft]; }

 private:
  std::array<std::array<Margins, kProof>, kSquareCount + 1> margins_{};
};

}  // namespace outflank::kernel
