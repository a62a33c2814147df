// Null-window solving where ordering pays but the evaluation and the shared table do not. Scores
// are in discs, as in last_empties.hpp. These searches are too short to need stopping.
#pragma once

#include "engine/kernel/hot/children.hpp"

namespace outflank::kernel::OUTFLANK_ISA {

template <int kEmpties>
int solve_near_end(Worker& worker, Board board, Bitboard moves, int alpha, Bitboard odd) {
  ++worker.nodes;
  if (moves == 0) {
    const Bitboard replies = legal_moves(board.passed());
    return replies == 0
               ? board.final_score()
               : -solve_near_end<kEmpties>(worker, board.passed(), replies, -alpha - 1, odd);
  }
  SolvedSlot& slot = worker.solved[BoardHash{}(board) >> worker.cache_shift];
  SolvedSlot::Known known;
  if (slot.board == board && slot.epoch == worker.job.epoch) {
    known = slot.known;
    if (known.lower > alpha) {
      return known.lower;
    }
    if (known.upper <= alpha) {
      return known.upper;
    }
  }
  if (const int ceiling = stability_ceiling(worker, board, kEmpties, alpha); ceiling <= alpha) {
    return ceiling;
  }

  Children<kEmpties> children(board, moves, odd, known.move == kPass ? 0 : bit(known.move));
  int best = kNoScore;
  for (int left = count(moves); left > 0; --left) {
    const Child child = children.take_best();
    const Bitboard child_odd = odd ^ kQuadrantOf[child.move];
    if constexpr (kEmpties == kFewEmpties + 1) {
      best = std::max(best, -solve_few<kFewEmpties>(worker, child.board, -alpha - 1, child_odd));
    } else {
      best = std::max(best, -solve_near_end<kEmpties - 1>(worker, child.board, child.moves,
                                                          -alpha - 1, child_odd));
    }
    if (best > alpha) {
      known.move = static_cast<std::uint8_t>(child.move);
      break;
    }
  }
  (best > alpha ? known.lower : known.upper) = static_cast<std::int8_t>(best);
  slot = {board, worker.job.epoch, known};
  return best;
}

// From three empties to `kEmpties`.
template <int kEmpties>
inline int solve_small(Worker& worker, Board board, int alpha, int empties) {
  if constexpr (kEmpties > 3) {
    if (empties < kEmpties) {
      return solve_small<kEmpties - 1>(worker, board, alpha, empties);
    }
  }
  const Bitboard odd = odd_quadrants(board.empty_squares());
  if constexpr (kEmpties <= kFewEmpties) {
    return solve_few<kEmpties>(worker, board, alpha, odd);
  } else {
    return solve_near_end<kEmpties>(worker, board, legal_moves(board), alpha, odd);
  }
}

}  // namespace outflank::kernel::OUTFLANK_ISA
