// The hand-made evaluation: a few things that a player can count, each with a price.
#pragma once

#include <string_view>
#include <vector>

#include "engine/rules/board.hpp"

namespace outflank {

// What one more of each thing than the opponent has is worth, in discs. A term worth 0 is not
// computed, so fewer terms make a cheaper evaluation.
struct ClassicWeights {
  double mobility = 1.0;         // A legal move.
  double frontier = -0.4;        // An empty square beside one's discs, where the other may play.
  double early_discs = -0.3;     // A disc, before the last 12 moves.
  double late_discs = 0.1;       // A disc, in the last 12 moves.
  double corners = 8.0;          // A corner taken.
  double open_corners = 4.0;     // An empty corner that one could take now.
  double stable_discs = 1.0;     // A disc that can never be flipped.
  double x_squares = -7.0;       // A disc diagonally beside an empty corner.
  double c_squares = -0.5;       // An edge disc beside an empty corner.
  double edge_discs = 0.7;       // A disc on the middle four squares of an edge.
  double long_edges = -1.0;      // Five or six in a row between empty corners, and no mountain.
  double mountains = 3.0;        // Six between empty corners, backed by the inner four.
  double corner_exchange = 6.0;  // A corner lost or on offer that wins the next one back.

  bool operator==(const ClassicWeights&) const = default;
};

// A start for evaluations that use only a few of the terms.
inline constexpr ClassicWeights kNoClassicTerms{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0};

// Discs, for the side to move. Not held to the 64 discs of a real result.
double classic_score(Board board, const ClassicWeights& weights);

struct ClassicTerm {
  std::string_view name;  // As in ClassicWeights.
  int player = 0;         // How many the side to move has.
  int opponent = 0;
  double weight = 0;

  double score() const { return weight * (player - opponent); }
};

// The terms that have a weight. Their scores add up to classic_score().
std::vector<ClassicTerm> classic_terms(Board board, const ClassicWeights& weights);

}  // namespace outflank
