// Null-window solving of the last few empties, where most nodes are. Scores here are in discs, and
// a search fails high by returning more than `alpha`.
#pragma once

#include "engine/kernel/hot/last_square.hpp"
#include "engine/kernel/hot/stability.hpp"

namespace outflank::kernel::OUTFLANK_ISA {

inline constexpr int kFewEmpties = kLeastGuidedEmpties - 1;
inline constexpr int kNoScore = -kMaxDiscs - 2;

struct Tally {
  std::uint64_t nodes = 0;
  std::uint64_t leaves = 0;
};

template <bool kAfterPass = false>
[[gnu::always_inline]] inline int solve_two(Tally& tally, Board board, int alpha, Move first,
                                            Move second) {
  ++tally.nodes;
  const Bitboard first_flips = flips(board, first);
  int best = kNoScore;
  if (first_flips != 0) {
    ++tally.leaves;
    best = -solve_last(board.opponent ^ first_flips, second);
    if (best > alpha) {
      return best;
    }
  }
  if (const Bitboard second_flips = flips(board, second); second_flips != 0) {
    ++tally.leaves;
    return std::max(best, -solve_last(board.opponent ^ second_flips, first));
  }
  if (first_flips != 0) {
    return best;
  }
  if constexpr (kAfterPass) {
    return board.final_score();
  } else {
    return -solve_two<true>(tally, board.passed(), -alpha - 1, first, second);
  }
}

// Those of `moves` that are on `squares`, or all of them if none is.
[[gnu::always_inline]] inline Bitboard preferred(Bitboard moves, Bitboard squares) {
  const Bitboard chosen = moves & squares;
  return chosen | (moves & (0 - static_cast<Bitboard>(chosen == 0)));
}

// The first of `moves` by parity. Where that repays its cost, a `lone` square comes before the
// others, and the kind of square decides among equals.
template <int kEmpties>
[[gnu::always_inline]] inline Move likeliest_move(Bitboard moves, Bitboard lone, Bitboard odd) {
  moves = preferred(moves, kEmpties >= 4 && (moves & lone) != 0 ? lone : odd);
  if constexpr (kEmpties >= 5) {
    moves = preferred(preferred(moves, ~(kXSquares | kCSquares)), kCorners);
  }
  return first_square(moves);
}

template <int kEmpties>
int solve_few(Worker& worker, Board board, int alpha, Bitboard odd);

template <int kEmpties>
[[gnu::always_inline]] inline int solve_few_inline(Worker& worker, Tally& tally, Board board,
                                                   int alpha, Bitboard odd) {
  ++tally.nodes;
  if constexpr (kEmpties >= 4) {
    if (const int ceiling = stability_ceiling(worker, board, kEmpties, alpha); ceiling <= alpha) {
      return ceiling;
    }
  }
  // Most empty squares beside an opposing disc are legal moves, so trying each is quicker than
  // generating the legal ones.
  Bitboard moves = board.empty_squares() & neighbours(board.opponent);
  int best = kNoScore;
  const Bitboard lone = ~neighbours(board.empty_squares());
  while (moves != 0) {
    const Move move = likeliest_move<kEmpties>(moves, lone, odd);
    moves ^= bit(move);
    const Bitboard flipped = flips(board, move);
    if (flipped == 0) {
      continue;
    }
    const Board child = board.after(move, flipped);
    int score = 0;
    if constexpr (kEmpties == 3) {
      const Bitboard rest = board.empty_squares() ^ bit(move);
      score =
          -solve_two(tally, child, -alpha - 1, first_square(rest), first_square(rest & (rest - 1)));
    } else if constexpr (kEmpties == 4) {
      score = -solve_few_inline<3>(worker, tally, child, -alpha - 1, odd ^ kQuadrantOf[move]);
    } else {
      score = -solve_few<kEmpties - 1>(worker, child, -alpha - 1, odd ^ kQuadrantOf[move]);
    }
    if (score > alpha) {
      return score;
    }
    best = std::max(best, score);
  }
  if (best != kNoScore) [[likely]] {
    return best;
  }
  return legal_moves(board.passed()) == 0
             ? board.final_score()
             : -solve_few<kEmpties>(worker, board.passed(), -alpha - 1, odd);
}

// From three empties up: no table and no sorting. `odd` is odd_quadrants().
template <int kEmpties>
int solve_few(Worker& worker, Board board, int alpha, Bitboard odd) {
  Tally tally;
  const int score = solve_few_inline<kEmpties>(worker, tally, board, alpha, odd);
  worker.nodes += tally.nodes + tally.leaves;
  worker.leaves += tally.leaves;
  return score;
}

}  // namespace outflank::kernel::OUTFLANK_ISA
