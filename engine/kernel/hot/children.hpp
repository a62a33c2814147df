// The moves of a node near the end, handed out fastest first: the fewer the replies, the smaller
// the tree and the likelier the cut-off.
#pragma once

#include <cstring>

#include "engine/kernel/hot/last_empties.hpp"

namespace outflank::kernel::OUTFLANK_ISA {

// Tuned for the time to solve positions from the engine's own games.
inline constexpr int kReplyPrice = 16;
inline constexpr int kCornerReplyPrice = 12;
inline constexpr int kOpenSquarePrice = 4;  // An empty square beside the mover's discs.
inline constexpr int kEvenQuadrantPrice = 5;
inline constexpr int kNoCornerPrice = 7;
inline constexpr int kNotLonePrice = 8;  // A square that has an empty neighbour.
inline constexpr int kXSquarePrice = 5;
inline constexpr int kNotHintPrice = 1000;

struct Child {
  Move move;
  Board board;
  Bitboard moves;
};

template <int kEmpties>
class Children {
 public:
  // `odd` is odd_quadrants(), and `hint` has the move to try first, if any.
  [[gnu::always_inline]] Children(Board board, Bitboard moves, Bitboard odd, Bitboard hint)
      : board_(board) {
    keys_.fill(kNoKey);
    int place = 0;
    do {
      add(place, take_squares(moves), odd, hint);
      place += kLanes;
    } while (kEmpties > kLanes && moves != 0);
  }

  // Call it once for each move. Keys are taken in rising order. Subtracting the least key that can
  // be left makes those already taken wrap round to large numbers, so no branch has to skip them.
  [[gnu::always_inline]] Child take_best() {
    std::uint16_t least = kNoKey;
    for (const std::uint16_t key : keys_) {
      least = std::min(least, static_cast<std::uint16_t>(key - least_untaken_));
    }
    const unsigned key = least + least_untaken_;
    least_untaken_ = static_cast<std::uint16_t>(key + 1);
    const unsigned place = key % kMostPlaces;
    const auto move = static_cast<Move>(squares_[place]);
    return {move, board_.after(move, flips_[place]), replies_[place]};
  }

 private:
  static constexpr int kMostPlaces = 16;
  static constexpr int kPlaces = kEmpties <= 8 ? 8 : kMostPlaces;
  static constexpr std::uint16_t kNoKey = 0xffff;
  static_assert(kEmpties <= kMostPlaces);

  [[gnu::always_inline]] void add(int place, Lanes squares, Bitboard odd, Bitboard hint) {
    const Lanes placed = bit_in_lanes(squares);
    const Lanes flipped = flips_in_lanes(board_, squares);
    const Lanes own = flipped ^ placed ^ board_.player;
    const Lanes replies = legal_moves_in_lanes(flipped ^ board_.opponent, own);
    const Lanes beside = own | ((own << 1) & ~kColumnA) | ((own & ~kColumnA) >> 1);
    const Lanes open = (beside | beside << 8 | beside >> 8) & (placed ^ board_.empty_squares());
    const Lanes price =
        count_in_lanes(replies) * kReplyPrice +
        count_in_lanes(replies & kCorners) * kCornerReplyPrice +
        count_in_lanes(open) * kOpenSquarePrice + if_any(placed & ~odd, kEvenQuadrantPrice) +
        if_any(placed & ~kCorners, kNoCornerPrice) + if_any(placed & kXSquares, kXSquarePrice) +
        if_any(placed & neighbours(board_.empty_squares()), kNotLonePrice) +
        if_any(placed & ~hint, kNotHintPrice);
    const Lanes key = price * kMostPlaces + lane_numbers() + place;
    store_low_halfwords(&keys_[place], key | if_any(squares & kPass, kNoKey));
    std::memcpy(&squares_[place], &squares, sizeof squares);
    std::memcpy(&flips_[place], &flipped, sizeof flipped);
    std::memcpy(&replies_[place], &replies, sizeof replies);
  }

  alignas(sizeof(Lanes)) std::array<std::uint64_t, kPlaces> squares_;
  std::array<Bitboard, kPlaces> flips_;
  std::array<Bitboard, kPlaces> replies_;
  std::array<std::uint16_t, kPlaces> keys_;  // A move's price, above its place in these arrays.
  std::uint16_t least_untaken_ = 0;
  Board board_;
};

}  // namespace outflank::kernel::OUTFLANK_ISA
