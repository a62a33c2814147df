// The guide: learned prices by which the solver orders its moves near the end of the game. The
// cheapest move is expected to give a cut-off with the least work. A price never changes a score.
//
// A move's price is the sum of three entries: one for each of the two nearest edges, and one for
// the squares around it. None of them needs the move to be played. With more empties, that is worth
// doing, and a fourth entry prices the opponent's replies.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/rules/board.hpp"

namespace outflank::kernel {

inline constexpr int kLeastGuidedEmpties = 6;
inline constexpr int kLeastPlayedEmpties = 9;  // From here on, replies are priced too.
inline constexpr int kMostGuidedEmpties = 12;  // Above this, the evaluation counts too.

using Price = std::int8_t;

inline constexpr int kEdgeStates = 6561;
inline constexpr int kSurroundingsBits = 10;

// For the half of the board along an edge: [8 * distance from the edge + place along it].
using HalfBoardPrices = std::array<Price, kSquareCount / 2>;

struct alignas(32) PriceList {
  std::array<HalfBoardPrices, kEdgeStates> by_edge;
  // [square][whether its quadrant has an odd number of empties][surroundings_of()]
  std::array<std::array<std::array<Price, 1 << kSurroundingsBits>, 2>, kSquareCount>
      by_surroundings;
};

inline constexpr std::array<char, 32> kGuideSignature{"outflank-guide"};

// A guide's file is these bytes. It is part of the program, and no user loads one.
struct Guide {
  std::array<char, 32> signature;
  PriceList unplayed;
  PriceList played;
  std::array<std::array<Price, 8>, kSquareCount> by_replies;  // [replies][those in corners]
};

// The one inside the program, from engine/guide.bin.
const Guide& builtin_guide();

inline constexpr auto kQuadrantOf = [] {
  std::array<Bitboard, kSquareCount> quadrants{};
  for (Move square = 0; square < kSquareCount; ++square) {
    quadrants[square] = Bitboard{0x0f0f0f0f} << (square & 36);
  }
  return quadrants;
}();

// A byte's bits, read as digits to the base 3.
inline constexpr auto kTernary = [] {
  std::array<std::uint16_t, 256> values{};
  for (unsigned bits = 1; bits < values.size(); ++bits) {
    values[bits] = static_cast<std::uint16_t>(3 * values[bits / 2] + bits % 2);
  }
  return values;
}();

// A column's discs as a byte, with row 1 in bit 0.
constexpr unsigned column_byte(Bitboard discs, int column) {
  return ((discs >> column) & kColumnA) * 0x0102040810204080 >> 56;
}

// Of row 1, row 8, column a and column h.
[[gnu::always_inline]] constexpr std::array<unsigned, 4> edge_states(Board board) {
  const auto state = [](Bitboard own, Bitboard other) {
    return kTernary[own] + 2U * kTernary[other];
  };
  return {state(board.player & 255, board.opponent & 255),
          state(board.player >> 56, board.opponent >> 56),
          state(column_byte(board.player, 0), column_byte(board.opponent, 0)),
          state(column_byte(board.player, 7), column_byte(board.opponent, 7))};
}

struct GuideSquare {
  Bitboard block;  // The square and its neighbours.
  // Where the square stands if the four edges' HalfBoardPrices are laid end to end.
  std::array<std::uint32_t, 2> edge_places;
};

inline constexpr auto kGuideSquares = [] {
  const auto place = [](int first_edge, int across, int along) {
    return static_cast<std::uint32_t>(32 * (first_edge + across / 4) +
                                      8 * std::min(across, 7 - across) + along);
  };
  std::array<GuideSquare, kSquareCount> squares{};
  for (Move square = 0; square < kSquareCount; ++square) {
    squares[square] = {bit(square) | neighbours(bit(square)),
                       {place(0, square / 8, square % 8), place(2, square % 8, square / 8)}};
  }
  return squares;
}();

// A hash of which squares in the block are empty, and which of them the opponent could play now.
constexpr std::size_t surroundings_of(Bitboard block, Bitboard empty, Bitboard threats) {
  return ((empty & block) + std::rotl(threats & block, 3)) * 0x9e3779b97f4a7c15 >>
         (64 - kSurroundingsBits);
}

// Where the entries of a legal move's price stand among the guide's bytes. Unlike the solver, this
// finds them in a plain way.
struct PriceEntries {
  std::array<std::size_t, 4> offsets;
  int size;
};
PriceEntries price_entries(Board board, Move move, bool is_played);

}  // namespace outflank::kernel
