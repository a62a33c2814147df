// The units of the search: scores, and how deep a search was.
#pragma once

#include <algorithm>

#include "engine/rules/board.hpp"

namespace outflank::kernel {

using Score = int;  // For the side to move, in 32nds of a disc.

inline constexpr Score kDisc = 32;
inline constexpr Score kMaxScore = kMaxDiscs * kDisc;
inline constexpr Score kFinalStep = 2 * kDisc;  // Every final score is a multiple of this.
inline constexpr Score kInfinity = kMaxScore + kFinalStep;

constexpr int sign_of(Score score) {
  return static_cast<int>(score > 0) - static_cast<int>(score < 0);
}

// Only a finished game gets the extreme scores.
constexpr Score clamp_estimate(Score score) {
  return std::clamp(score, -kMaxScore + 1, kMaxScore - 1);
}

// The greatest possible final score that is not above `score`.
constexpr Score floor_to_final(Score score) {
  return score & -kFinalStep;
}

// How thorough a search is, on one scale on which more is better. Up to kDeepestMidgame it is a
// depth in plies. Above that come searches to the end of the game, with less and less ProbCut. The
// highest is the proof, which has none.
using Draft = int;

inline constexpr Draft kDeepestMidgame = 58;
inline constexpr Draft kFirstSelective = 59;
inline constexpr Draft kProof = 63;

constexpr bool reaches_end(Draft draft) {
  return draft >= kFirstSelective;
}

// A midgame draft may be more than the empties. The plies to spare make the search wider.
constexpr int plies_beyond_end(Draft draft, int empties) {
  return std::max(draft - empties, 0);
}

// The width of a null window.
constexpr Score step_at(Draft draft) {
  return reaches_end(draft) ? kFinalStep : 1;
}

}  // namespace outflank::kernel
