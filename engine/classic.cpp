#include "engine/classic.hpp"

namespace outflank {

double classic_score(Board board, const ClassicWeights& weights) {
  const auto lead_on = [board](Bitboard squares) {
    return count(board.player & squares) - count(board.opponent & squares);
  };
  return weights.mobility * (count(board.legal_moves()) - count(board.passed().legal_moves())) +
         weights.corner * lead_on(kCorners) +
         weights.beside_empty_corner * lead_on(neighbours(kCorners & board.empty_squares()));
}

}  // namespace outflank
