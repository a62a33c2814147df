// Null-window solving where the guide pays but the evaluation and the shared table do not. Scores
// are in discs, as in last_empties.hpp. These searches are too short to need stopping.
#pragma once

#include <cstring>

#include "engine/kernel/hot/guide.hpp"
#include "engine/kernel/hot/last_empties.hpp"

namespace outflank::kernel::OUTFLANK_ISA {

// Up to here a board comes back soon or never, so the smaller of a thread's two tables is enough.
inline constexpr int kMostRecentEmpties = 8;
inline constexpr int kLeastChildLookupEmpties = 11;

template <int kEmpties>
[[gnu::always_inline]] inline SolvedSlot& slot_of(Worker& worker, Board board) {
  const std::uint64_t hash =
      board.player * 0x9e3779b97f4a7c15 + std::rotl(board.opponent, 32) * 0xc2b2ae3d27d4eb4f;
  return kEmpties <= kMostRecentEmpties ? worker.recently_solved[hash >> (64 - kRecentBits)]
                                        : worker.solved[hash >> worker.cache_shift];
}

[[gnu::always_inline]] inline bool holds(const Worker& worker, const SolvedSlot& slot,
                                         Board board) {
  return slot.board == board && slot.epoch == worker.job.epoch;
}

// `odd` is odd_quadrants(). A node that `should_fail` is expected to have no move above `alpha`.
template <int kEmpties>
int solve_near_end(Worker& worker, Board board, int alpha, Bitboard odd, bool should_fail);

// A node near the end while its moves are tried.
template <int kEmpties>
struct NearEndNode {
  Worker& worker;
  Board board;
  int alpha;
  Bitboard odd;
  bool child_should_fail;
  int best = kNoScore;
  Move last = kPass;

  [[gnu::always_inline]] bool cuts(Move move, Bitboard flipped) {
    const Board child = board.after(move, flipped);
    const Bitboard child_odd = odd ^ kQuadrantOf[move];
    if constexpr (kEmpties == kFewEmpties + 1) {
      best = std::max(best, -solve_few<kFewEmpties>(worker, child, -alpha - 1, child_odd));
    } else {
      best = std::max(best, -solve_near_end<kEmpties - 1>(worker, child, -alpha - 1, child_odd,
                                                          std::exchange(child_should_fail, false)));
    }
    last = move;
    return best > alpha;
  }

  [[gnu::always_inline]] void try_by_parity(Bitboard moves) {
    do {
      const Move move = first_square(preferred(moves, odd));
      moves ^= bit(move);
      if (cuts(move, flips(board, move))) {
        return;
      }
    } while (moves != 0);
  }

  [[gnu::always_inline]] void try_by_price(Bitboard moves) {
    const Pricer price_of(worker.job.guide->unplayed, board, odd);
    PriceQueue<kEmpties> queue;
    int place = 0;
    for (const Move move : Squares(moves)) {
      queue.add(place++, move, price_of(move));
    }
    while (!cuts(queue.current(), flips(board, queue.current())) && queue.advance()) {
    }
  }

  // `hint` is the move to try first, or kPass.
  [[gnu::always_inline]] void try_by_price_and_replies(Bitboard moves, Move hint) {
    alignas(sizeof(Lanes)) std::array<Bitboard, 16> flipped;
    alignas(sizeof(Lanes)) std::array<Bitboard, 16> replies;
    int place = 0;
    for (Bitboard rest = moves; rest != 0; place += kLanes) {
      const SquareLanes squares = take_squares(rest);
      const Lanes its_flips = flips_in_lanes(board, squares);
      const Lanes its_replies = legal_moves_in_lanes(
          its_flips ^ board.opponent, its_flips ^ bit_in_lanes(squares) ^ board.player);
      std::memcpy(&flipped[place], &its_flips, sizeof its_flips);
      std::memcpy(&replies[place], &its_replies, sizeof its_replies);
    }

    const Guide& guide = *worker.job.guide;
    const Pricer price_of(guide.played, board, odd);
    PriceQueue<kEmpties> queue;
    place = 0;
    for (const Move move : Squares(moves)) {
      if (is_known_to_cut(move, flipped[place])) {
        return;
      }
      const int price = price_of(move) + price_of_replies(guide, replies[place]);
      queue.add(place++, move, move == hint ? queue.kLeastPrice : price);
    }
    while (!cuts(queue.current(), flipped[count(moves & (bit(queue.current()) - 1))]) &&
           queue.advance()) {
    }
  }

  [[gnu::always_inline]] bool is_known_to_cut(Move move, Bitboard flipped) {
    const Board child = board.after(move, flipped);
    const SolvedSlot& slot = slot_of<kEmpties - 1>(worker, child);
    if constexpr (kEmpties >= kLeastChildLookupEmpties) {
      if (holds(worker, slot, child) && -slot.known.upper > alpha) {
        ++worker.nodes;
        best = -slot.known.upper;
        last = move;
        return true;
      }
    } else if constexpr (kEmpties - 1 > kMostRecentEmpties) {
      __builtin_prefetch(&slot);
    }
    return false;
  }
};

template <int kEmpties>
int solve_near_end(Worker& worker, Board board, int alpha, Bitboard odd, bool should_fail) {
  ++worker.nodes;
  SolvedSlot& slot = slot_of<kEmpties>(worker, board);
  SolvedSlot::Known known;
  if (holds(worker, slot, board)) {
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
  const Bitboard moves = legal_moves(board);
  if (moves == 0) {
    return legal_moves(board.passed()) == 0
               ? board.final_score()
               : -solve_near_end<kEmpties>(worker, board.passed(), -alpha - 1, odd, !should_fail);
  }

  NearEndNode<kEmpties> node{worker, board, alpha, odd, !should_fail};
  if ((kEmpties <= 6 && should_fail) || (moves & (moves - 1)) == 0) {
    node.try_by_parity(moves);
  } else if constexpr (kEmpties < kLeastPlayedEmpties) {
    node.try_by_price(moves);
  } else {
    node.try_by_price_and_replies(moves, known.move);
  }
  if (node.best > alpha) {
    known.lower = static_cast<std::int8_t>(node.best);
    known.move = static_cast<std::uint8_t>(node.last);
  } else {
    known.upper = static_cast<std::int8_t>(node.best);
  }
  slot = {board, worker.job.epoch, known};
  return node.best;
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
    return solve_near_end<kEmpties>(worker, board, alpha, odd, false);
  }
}

}  // namespace outflank::kernel::OUTFLANK_ISA
