// The patterns through which the trained evaluation sees a board.
//
// A pattern is a few squares, and its state is a number made from what is on them. Each pattern is
// read in eight views, one for each rotation and reflection of the board. A reflected view reads
// the same squares as some rotated one, so only the states of the four rotations are computed.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "engine/rules/board.hpp"

namespace outflank::kernel {

inline constexpr int kTurns = 4;
inline constexpr int kViews = 2 * kTurns;

enum class Reading : std::uint8_t {
  // Balanced ternary, with 1 for the mover's disc and -1 for the opponent's. So a move only adds
  // to the number, and handing the turn over only negates it.
  kDiscs,
  kMoves,       // A bit for each square where the mover can play, and then the opponent's bits.
  kMoveCounts,  // On how many of the squares the mover can play, and the opponent.
};

struct Pattern {
  std::string_view names;
  Reading reading = Reading::kDiscs;

  constexpr int size() const { return static_cast<int>(names.size() / 2); }
  constexpr Move square(int place) const {
    return (names[2 * place + 1] - '1') * 8 + (names[2 * place] - 'a');
  }

  // What a square at that place adds to the number. At size(), it is the number's range.
  constexpr int digit(int place) const {
    if (reading == Reading::kMoveCounts) {
      return place < size() ? 1 : size() + 1;
    }
    int value = 1;
    for (; place > 0; --place) {
      value *= reading == Reading::kDiscs ? 3 : 2;
    }
    return value;
  }
  constexpr int states() const {
    return reading == Reading::kDiscs ? digit(size()) : digit(size()) * digit(size());
  }
};

inline constexpr auto kPatterns = std::to_array<Pattern>({
    {"a1b1c1d1a2b2c2d2"},  // Blocks along the edge, which are each other's mirror image.
    {"h1g1f1e1h2g2f2e2"},
    {"c1d1e1f1c2d2e2f2"},      // The block between them.
    {"a1b1c1a2b2c2a3b3c3"},    // The corner.
    {"a1b1c1d1e1f1g1h1b2g2"},  // The rows.
    {"a2b2c2d2e2f2g2h2"},
    {"a3b3c3d3e3f3g3h3"},
    {"a4b4c4d4e4f4g4h4"},
    {"a1b2c3d4e5f6g7h8"},  // The diagonals.
    {"g1f2e3d4c5b6a7"},
    {"f1e2d3c4b5a6g1a7"},
    {"e1d2c3b4a5d1c2b3a4"},
    {"a1b1c1a2b2a3", Reading::kMoves},
    {"b1c1d1e1f1g1", Reading::kMoves},
    {"b2c2d2e2f2g2", Reading::kMoves},
    {"a1b1c1d1a2b2c2d2a3b3c3d3a4b4c4", Reading::kMoveCounts},
});

inline constexpr int kPatternCount = kPatterns.size();
inline constexpr int kDiscPatterns = 12;  // They come first.
inline constexpr int kMovePatterns = kPatternCount - kDiscPatterns;

// All patterns' states are rows of one table. This is each pattern's first row, and last the
// number of rows.
inline constexpr auto kFirstRow = [] {
  std::array<int, kPatternCount + 1> rows{};
  for (int pattern = 0; pattern < kPatternCount; ++pattern) {
    rows[pattern + 1] = rows[pattern] + kPatterns[pattern].states();
  }
  return rows;
}();
inline constexpr int kPatternRows = kFirstRow.back();

// Each pattern's row for the state 0. The states of discs run to both sides of it.
inline constexpr auto kZeroRow = [] {
  std::array<int, kPatternCount> rows{};
  for (int pattern = 0; pattern < kPatternCount; ++pattern) {
    rows[pattern] =
        kFirstRow[pattern] + (pattern < kDiscPatterns ? kPatterns[pattern].states() / 2 : 0);
  }
  return rows;
}();

constexpr Move turned(Move square, int quarter_turns) {
  for (; quarter_turns > 0; --quarter_turns) {
    square = square % 8 * 8 + (7 - square / 8);
  }
  return square;
}

constexpr Move mirrored(Move square) {
  return square ^ 7;
}

// The pattern that covers another's squares once it is mirrored and then turned so many times.
struct Twin {
  int pattern;
  int turns;
};

inline constexpr auto kTwins = [] {
  const auto squares_of = [](int pattern, bool mirror, int turns) {
    Bitboard squares = 0;
    for (int place = 0; place < kPatterns[pattern].size(); ++place) {
      const Move square = kPatterns[pattern].square(place);
      squares |= bit(turned(mirror ? mirrored(square) : square, turns));
    }
    return squares;
  };
  std::array<Twin, kPatternCount> twins{};
  for (int pattern = 0; pattern < kPatternCount; ++pattern) {
    // Sums that saturate depend on their order, except for their first two terms. So only the
    // first two patterns may change places in a reflected view.
    Twin twin{pattern < 2 ? 1 - pattern : pattern, 0};
    while (squares_of(twin.pattern, true, twin.turns) != squares_of(pattern, false, 0)) {
      ++twin.turns;  // This does not compile if a pattern has no twin.
    }
    twins[pattern] = twin;
  }
  return twins;
}();

// For each row of the pattern, counted from its first, the twin's row for the same squares.
std::vector<int> twin_rows(int pattern);

// The states of some patterns: the four turns of the first, then those of the second, and so on.
template <int kCount>
struct alignas(32) States {
  std::array<std::int16_t, kCount * kTurns> state;
};
using DiscStates = States<kDiscPatterns>;
using MoveStates = States<kMovePatterns>;

// What some squares of one row of the board add to the states: [row][squares].
template <class Sum>
using ByRow = std::array<std::array<Sum, 256>, 8>;

struct StateTables {
  ByRow<DiscStates> discs;
  ByRow<MoveStates> moves;
  MoveStates reply_factors;  // The opponent's moves add so many times as much as the mover's.
};
const StateTables& state_tables();

}  // namespace outflank::kernel
