// What a search found.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "engine/rules/board.hpp"

namespace outflank {

enum class ScoreKind : std::uint8_t {
  kBook,
  kEstimate,
  kWld,  // The sign is proved, and 0 is a draw; the size is an estimate.
  kExact,
};

struct Line {
  std::vector<Move> pv{};  // Passes included. Empty only in a finished game.
  double score = 0;        // Discs, for the side to move.
  ScoreKind kind = ScoreKind::kEstimate;
  int depth = 0;  // Plies; the number of empties if the search reached the end of the game.
  // Set only if the search reached the end of the game. It is 100 for a proof. Otherwise it is
  // the percentage of the search's selective cuts that are expected to be right.
  std::optional<int> confidence{};
  std::uint32_t games = 0;  // How many of the book's games played this move. A search leaves it 0.

  std::optional<Move> move() const { return pv.empty() ? std::nullopt : std::optional(pv[0]); }
};

struct Result {
  std::vector<Line> lines{};  // Best first, and never empty.
  std::uint64_t nodes = 0;    // Positions searched or evaluated.
  std::uint64_t leaves = 0;   // Of those, the ones scored without looking further.
  double seconds = 0;
  bool stopped = false;  // A stop or a budget ended the search before its depth or proof.
  // What has been proved so far about the position's score.
  int lower_bound = -kMaxDiscs;
  int upper_bound = kMaxDiscs;

  const Line& best() const { return lines.front(); }
};

// Called after each round of deepening, and about once a second within a long one, on the thread
// that called the search.
using ProgressFn = std::function<void(const Result&)>;

}  // namespace outflank
