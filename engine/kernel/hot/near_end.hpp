// Null-window solving where ordering pays but the evaluation and the shared table do not. Scores
// are in discs, as in last_empties.hpp. These searches are too short to need stopping.
#pragma once

#include "engine/kernel/hot/last_empties.hpp"

namespace outflank::kernel::OUTFLANK_ISA {

inline constexpr int kFewEmpties = 5;

TUNE(kNearMob, 16);
TUNE(kNearCorner, 16);
TUNE(kNearPot, 2);
TUNE(kNearOdd, 8);
TUNE(kNearSqCorner, 12);
TUNE(kNearSqX, 8);
TUNE(kNearSqC, 4);
TUNE(kNearFlips, 0);
// Fastest first: the fewer the replies, the smaller the tree and the likelier the cut-off.
inline int near_end_merit(Board child, Bitboard replies, Move move, Bitboard odd) {
  return -kNearMob * count(replies) - kNearCorner * count(replies & kCorners) -
         kNearPot * count(neighbours(child.opponent) & child.empty_squares()) +
         kNearOdd * static_cast<int>(contains(odd, move)) +
         kNearSqCorner * static_cast<int>(contains(kCorners, move)) -
         kNearSqX * static_cast<int>(contains(kXSquares, move)) -
         kNearSqC * static_cast<int>(contains(kCSquares, move));
}

inline int solve_near_end(Worker& worker, Board board, Bitboard moves, int alpha, int empties,
                          Bitboard odd) {
  ++worker.nodes;
  if (moves == 0) {
    const Bitboard replies = legal_moves(board.passed());
    return replies == 0
               ? board.final_score()
               : -solve_near_end(worker, board.passed(), replies, -alpha - 1, empties, odd);
  }
  SolvedSlot& slot = worker.solved[BoardHash{}(board) >> worker.cache_shift];
  SolvedSlot known{board, worker.job.epoch, -kMaxDiscs, kMaxDiscs, kPass};
  if (slot.board == board && slot.epoch == known.epoch) {
    known = slot;
    if (known.lower > alpha) {
      return known.lower;
    }
    if (known.upper <= alpha) {
      return known.upper;
    }
  }
  if (const int ceiling = stability_ceiling(worker, board, empties, alpha); ceiling <= alpha) {
    return ceiling;
  }

  // A key is a move's merit above its place in these arrays.
  std::array<Board, 16> children;
  std::array<Bitboard, 16> replies;
  std::array<int, 16> keys;
  int size = 0;
  for (const Move move : Squares(moves)) {
    children[size] = board.after(move, flips(board, move));
    replies[size] = legal_moves(children[size]);
    const int merit =
        near_end_merit(children[size], replies[size], move, odd) + (move == known.move ? 1000 : 0);
    keys[size] = merit * 1024 + move * 16 + size;
    ++size;
  }

  int best = kNoScore;
  for (; size > 0; --size) {
    int key = keys[size - 1];
    for (int i = 0; i < size - 1; ++i) {
      const int other = keys[i];
      keys[i] = std::min(key, other);
      key = std::max(key, other);
    }
    const Move move = (key >> 4) & 63;
    const Board child = children[key & 15];
    const Bitboard child_odd = odd ^ kQuadrantOf[move];
    const int score =
        empties == kFewEmpties + 1
            ? -solve_few<kFewEmpties>(worker, child, -alpha - 1, child_odd)
            : -solve_near_end(worker, child, replies[key & 15], -alpha - 1, empties - 1, child_odd);
    if (score > alpha) {
      known.lower = static_cast<std::int8_t>(score);
      known.move = static_cast<std::uint8_t>(move);
      slot = known;
      return score;
    }
    best = std::max(best, score);
  }
  known.upper = static_cast<std::int8_t>(best);
  slot = known;
  return best;
}

// From three empties to at most 16.
inline int solve_small(Worker& worker, Board board, int alpha, int empties) {
  const Bitboard odd = odd_quadrants(board.empty_squares());
  switch (empties) {
    case 3:
      return solve_few<3>(worker, board, alpha, odd);
    case 4:
      return solve_few<4>(worker, board, alpha, odd);
    case 5:
      return solve_few<5>(worker, board, alpha, odd);
    default:
      return solve_near_end(worker, board, legal_moves(board), alpha, empties, odd);
  }
}

}  // namespace outflank::kernel::OUTFLANK_ISA
