// The margins of Multi-ProbCut (Buro, 1997): how far outside the window a shallow score has to be
// for the deep search to be skipped.
#pragma once

#include <array>
#include <cstdint>

#include "engine/kernel/score.hpp"
#include "engine/network/network.hpp"
#include "engine/network/weights.hpp"

namespace outflank::kernel {

// Below this many empties, solving is cheaper than guessing.
inline constexpr int kLeastSelectiveEmpties = 12;

// The depth of the search that stands in for one of `draft`. At 0 it is the evaluation.
int probe_depth(Draft draft, int empties);

// The inputs of an ErrorModel. For a search to the end, `deep` is the number of empties.
ErrorModel probcut_terms(int empties, int shallow, int deep, int spread);

// The share of normally distributed errors that lie within the margins of a search to the end.
int confidence_percent(Draft draft);

class ProbCut {
 public:
  struct Margins {
    int probe_depth;
    Score probe;       // For the shallow search.
    Score evaluation;  // For the evaluation alone.
  };

  explicit ProbCut(const Weights& weights);

  // They are wider where the network expects to be further off.
  Margins margins(Draft draft, int empties, int spread) const {
    const Margins usual = margins_[empties][draft];
    const int factor = spread_factors_[reaches_end(draft) ? 1 : 0][spread + kLargestSpread];
    // A margin of less than a disc could make a guess return the score of a wipe-out, which the
    // root would take for a proof.
    const Score least = reaches_end(draft) ? kDisc : 0;
    return {usual.probe_depth, std::max(usual.probe * factor >> kFactorBits, least),
            std::max(usual.evaluation * factor >> kFactorBits, least)};
  }

 private:
  static constexpr int kFactorBits = 8;

  std::array<std::array<Margins, kProof>, kSquareCount + 1> margins_{};      // For a spread of 0.
  std::array<std::array<int, 2 * kLargestSpread + 1>, 2> spread_factors_{};  // Midgame, endgame.
};

}  // namespace outflank::kernel
