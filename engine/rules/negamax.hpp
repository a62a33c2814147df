// Plain negamax to the end of any small game. It plays Tris, and it is the reference that the
// Othello solver is tested against, so it has no table, no ordering and no special cases.
#pragma once

#include <algorithm>
#include <concepts>

#include "engine/rules/bitboard.hpp"

namespace outflank {

// A position as its mover sees it. With no legal move in a game that goes on, the mover passes.
template <class State>
concept GameState = requires(const State state, Move move) {
  { state.is_over() } -> std::same_as<bool>;
  { state.final_score() } -> std::same_as<int>;
  { state.legal_moves() } -> std::same_as<Bitboard>;
  { state.after(move) } -> std::same_as<State>;
};

inline constexpr int kBeyondAnyScore = 1000;

// The mover's score under perfect play, if it is between alpha and beta; else a bound on it.
template <GameState State>
int negamax(const State& state, int alpha = -kBeyondAnyScore, int beta = kBeyondAnyScore) {
  if (state.is_over()) {
    return state.final_score();
  }
  const Bitboard moves = state.legal_moves();
  if (moves == 0) {
    return -negamax(state.after(kPass), -beta, -alpha);
  }
  int best = -kBeyondAnyScore;
  for (const Move move : Squares(moves)) {
    best = std::max(best, -negamax(state.after(move), -beta, -std::max(alpha, best)));
    if (best >= beta) {
      break;
    }
  }
  return best;
}

}  // namespace outflank
