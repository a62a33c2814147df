#include "engine/network/patterns.hpp"

#include <memory>
#include <numeric>

namespace outflank::kernel {
namespace {

template <int kCount>
void fill_by_row(ByRow<States<kCount>>& table, int first_pattern) {
  constexpr int kLanes = kCount * kTurns;
  for (int lane = 0; lane < kLanes; ++lane) {
    const Pattern& pattern = kPatterns[first_pattern + lane / kTurns];
    for (int place = 0; place < pattern.size(); ++place) {
      const Move square = turned(pattern.square(place), lane % kTurns);
      table[square / 8][1U << (square % 8)].state[lane] =
          static_cast<std::int16_t>(pattern.digit(place));
    }
  }
  for (auto& row : table) {
    for (unsigned squares = 1; squares < 256; ++squares) {
      const unsigned rest = squares & (squares - 1);
      for (int lane = 0; lane < kLanes; ++lane) {
        row[squares].state[lane] =
            static_cast<std::int16_t>(row[rest].state[lane] + row[squares ^ rest].state[lane]);
      }
    }
  }
}

std::unique_ptr<StateTables> make_state_tables() {
  auto tables = std::make_unique<StateTables>();
  fill_by_row(tables->discs, 0);
  fill_by_row(tables->moves, kDiscPatterns);
  for (int lane = 0; lane < kMovePatterns * kTurns; ++lane) {
    const Pattern& pattern = kPatterns[kDiscPatterns + lane / kTurns];
    tables->reply_factors.state[lane] = static_cast<std::int16_t>(pattern.digit(pattern.size()));
  }
  return tables;
}

// What `square` is worth in the twin's number.
int twin_digit(Twin twin, Move square) {
  const Pattern& pattern = kPatterns[twin.pattern];
  int place = 0;
  while (turned(mirrored(pattern.square(place)), twin.turns) != square) {
    ++place;
  }
  return pattern.digit(place);
}

}  // namespace

std::vector<int> twin_rows(int pattern) {
  const Pattern& own = kPatterns[pattern];
  std::vector<int> rows(own.states());
  if (own.reading == Reading::kMoveCounts) {
    std::iota(rows.begin(), rows.end(), 0);
    return rows;
  }
  // Each digit in turn extends the list: a row differs from an earlier one by that digit alone.
  const int radix = own.reading == Reading::kDiscs ? 3 : 2;
  for (int known = 1, place = 0; known < own.states(); known *= radix, ++place) {
    const int factor = place < own.size() ? 1 : own.digit(own.size());
    const int step = factor * twin_digit(kTwins[pattern], own.square(place % own.size()));
    for (int row = known; row < known * radix; ++row) {
      rows[row] = rows[row - known] + step;
    }
  }
  return rows;
}

const StateTables& state_tables() {
  static const std::unique_ptr<StateTables> kTables = make_state_tables();
  return *kTables;
}

}  // namespace outflank::kernel
