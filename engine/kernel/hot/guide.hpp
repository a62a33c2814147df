// Orders moves by the prices of engine/network/guide.hpp.
#pragma once

#include <cstring>

#include "engine/kernel/worker.hpp"

namespace outflank::kernel::OUTFLANK_ISA {

// The quadrants with an odd number of empties. Moving there tends to win the last move there too.
inline Bitboard odd_quadrants(Bitboard empty) {
  Bitboard odd = 0;
  for (const Move corner : {0, 7, 56, 63}) {
    odd |=
        kQuadrantOf[corner] & (0 - static_cast<Bitboard>(count(empty & kQuadrantOf[corner]) & 1));
  }
  return odd;
}

// The part of a price that needs no move to be played.
class Pricer {
 public:
  // `odd` is odd_quadrants().
  [[gnu::always_inline]] Pricer(const PriceList& list, Board board, Bitboard odd)
      : list_(list),
        empty_(board.empty_squares()),
        threats_(legal_moves(board.passed())),
        odd_(odd) {
    const std::array<unsigned, 4> states = edge_states(board);
#pragma GCC unroll 4
    for (std::size_t edge = 0; edge < states.size(); ++edge) {
      // A copy by whole vectors, which memcpy() would split in two.
      using Prices = Price __attribute__((vector_size(sizeof(HalfBoardPrices)), may_alias));
      reinterpret_cast<Prices*>(&by_edge_)[edge] =
          reinterpret_cast<const Prices&>(list.by_edge[states[edge]]);
    }
  }

  [[gnu::always_inline]] int operator()(unsigned move) const {
    const GuideSquare& square = kGuideSquares[move];
    const auto& by_surroundings = list_.by_surroundings[move][(odd_ >> move) & 1];
    return by_edge_[square.edge_places[0]] + by_edge_[square.edge_places[1]] +
           by_surroundings[surroundings_of(square.block, empty_, threats_)];
  }

 private:
  alignas(32) std::array<Price, 4 * sizeof(HalfBoardPrices)> by_edge_;
  const PriceList& list_;
  Bitboard empty_;
  Bitboard threats_;
  Bitboard odd_;
};

[[gnu::always_inline]] inline int price_of_replies(const Guide& guide, Bitboard replies) {
  return guide.by_replies[count(replies)][count(replies & kCorners)];
}

// The guide's whole price for each of a board's moves.
class PlayedPricer {
 public:
  [[gnu::always_inline]] PlayedPricer(const Guide& guide, Board board)
      : guide_(guide), price_of_(guide.played, board, odd_quadrants(board.empty_squares())) {}

  [[gnu::always_inline]] int operator()(Move move, Board child) const {
    return price_of_(move) + price_of_replies(guide_, legal_moves(child));
  }

 private:
  const Guide& guide_;
  Pricer price_of_;
};

// Hands out at least one move and at most `kMost`, cheapest first.
template <int kMost>
class PriceQueue {
 public:
  static constexpr int kLeastPrice = 4 * INT8_MIN;

  [[gnu::always_inline]] PriceQueue() { keys_.fill(kNoKey); }

  // `place` counts the moves that are added, from 0.
  [[gnu::always_inline]] void add(int place, unsigned move, int price) {
    const unsigned key = (price - kLeastPrice) * kSquareCount + move;
    keys_[place] = static_cast<std::uint16_t>(key);
    key_ = std::min(key_, key);
  }

  Move current() const { return static_cast<Move>(key_ % kSquareCount); }

  // False if no move is left. Subtracting the least key that can be left makes those already taken
  // wrap round to large numbers, so no branch has to skip them.
  [[gnu::always_inline]] bool advance() {
    const auto floor = static_cast<std::uint16_t>(key_ + 1);
    std::uint16_t least = kNoKey;
    for (const std::uint16_t key : keys_) {
      least = std::min(least, static_cast<std::uint16_t>(key - floor));
    }
    key_ = least + floor;
    return key_ < kNoKey;
  }

 private:
  static constexpr std::uint16_t kNoKey = 0xffff;
  static_assert(kMost <= 16);

  std::array<std::uint16_t, kMost <= 8 ? 8 : 16> keys_;  // A price, above its move.
  unsigned key_ = kNoKey;                                // Of the current move.
};

inline int price_of_move(const Guide& guide, Board board, Move move, bool is_played) {
  if (is_played) {
    return PlayedPricer(guide, board)(move, board.after(move, flips(board, move)));
  }
  return Pricer(guide.unplayed, board, odd_quadrants(board.empty_squares()))(move);
}

}  // namespace outflank::kernel::OUTFLANK_ISA
