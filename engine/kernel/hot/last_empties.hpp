// Null-window solving of the last few empties, where most nodes are. Scores here are in discs, and
// a search fails high by returning more than `alpha`.
#pragma once

#include "engine/kernel/hot/stability.hpp"

namespace outflank::kernel::OUTFLANK_ISA {

inline constexpr int kFewEmpties = 5;
inline constexpr int kNoScore = -kMaxDiscs - 2;

// Twice the discs flipped on a full line of eight: [the move's place][the mover's discs].
inline constexpr auto kLineGain = [] {
  std::array<std::array<std::uint8_t, 256>, 8> gain{};
  for (int place = 0; place < 8; ++place) {
    for (unsigned discs = 0; discs < 256; ++discs) {
      const unsigned above = discs >> (place + 1);
      const unsigned below = discs & ((1U << place) - 1);
      const int up = above == 0 ? 0 : std::countr_zero(above);
      const int down = below == 0 ? 0 : place - static_cast<int>(std::bit_width(below));
      gain[place][discs] = static_cast<std::uint8_t>(2 * (up + down));
    }
  }
  return gain;
}();

// Twice the discs that `mover` flips by filling the last square.
inline int last_gain(Bitboard mover, Move square) {
  const int column = square & 7;
  const Rays& rays = kRays[square];
  const auto& along_row = kLineGain[column];
  return along_row[(mover >> (square & 56)) & 255] +
         kLineGain[square >> 3][column_byte(mover, column)] +
         along_row[(mover & (rays.up[2] | rays.down[2])) * kColumnA >> 56] +
         along_row[(mover & (rays.up[3] | rays.down[3])) * kColumnA >> 56];
}

// Exact, whatever the window. Both sides' moves are worked out, to spare an unpredictable branch.
[[gnu::always_inline]] inline int solve_last(Bitboard player, Move square) {
  const int if_ours = 2 * count(player) - kMaxDiscs + 2;
  const int gain = last_gain(player, square);
  const int loss = last_gain(~player, square);
  const int after_pass = if_ours - loss - 2 * static_cast<int>((loss != 0) | (if_ours <= 0));
  const int we_move = -static_cast<int>(gain != 0);
  return ((if_ours + gain) & we_move) | (after_pass & ~we_move);
}

struct Tally {
  std::uint64_t nodes = 0;
  std::uint64_t leaves = 0;
};

template <bool kAfterPass = false>
[[gnu::always_inline]] inline int solve_two(Tally& tally, Board board, int alpha, Move first,
                                            Move second) {
  ++tally.nodes;
  const Bitboard first_flips = flips(board, first);
  const Bitboard second_flips = flips(board, second);
  int best = kNoScore;
  if (first_flips != 0) {
    ++tally.leaves;
    best = -solve_last(board.opponent ^ first_flips, second);
    if (best > alpha || second_flips == 0) {
      return best;
    }
  }
  if (second_flips != 0) {
    ++tally.leaves;
    return std::max(best, -solve_last(board.opponent ^ second_flips, first));
  }
  if constexpr (kAfterPass) {
    return board.final_score();
  } else {
    return -solve_two<true>(tally, board.passed(), -alpha - 1, first, second);
  }
}

inline constexpr auto kQuadrantOf = [] {
  std::array<Bitboard, kSquareCount> quadrants{};
  for (Move square = 0; square < kSquareCount; ++square) {
    quadrants[square] = Bitboard{0x0f0f0f0f} << (square & 36);
  }
  return quadrants;
}();

// The quadrants with an odd number of empties. Moving there tends to win the last move there too.
inline Bitboard odd_quadrants(Bitboard empty) {
  Bitboard odd = 0;
  for (const Move corner : {0, 7, 56, 63}) {
    odd |=
        kQuadrantOf[corner] & (0 - static_cast<Bitboard>(count(empty & kQuadrantOf[corner]) & 1));
  }
  return odd;
}

// The first of `moves` by parity, and then, where that repays its cost, by the kind of square.
template <int kEmpties>
inline Move likeliest_move(Bitboard moves, Bitboard odd) {
  const auto prefer = [&moves](Bitboard squares) {
    const Bitboard chosen = moves & squares;
    moves = chosen | (moves & (0 - static_cast<Bitboard>(chosen == 0)));
  };
  prefer(odd);
  if constexpr (kEmpties == kFewEmpties) {
    prefer(~(kXSquares | kCSquares));
    prefer(kCorners);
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
  while (moves != 0) {
    const Move move = likeliest_move<kEmpties>(moves, odd);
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
