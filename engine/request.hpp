// What to search, and how far.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/classic.hpp"
#include "engine/rules/board.hpp"

namespace outflank {

inline constexpr int kMaxDepth = 60;
inline constexpr int kDefaultDepth = 10;
inline constexpr int kDefaultWldEmpties = 13;
inline constexpr int kDefaultExactEmpties = 11;

// The mover's clock, in seconds. The engine keeps its own safety margin.
struct Clock {
  double remaining = 0;
  double increment = 0;
  int moves_to_go = 0;  // Until the clock is refilled; 0 if it has to last the game.
  double lag = 0;  // Seconds that each move may lose to a busy server, however short its search.
};

// Asks for a solve that only has to place the score, in discs for the side to move. A score
// between `low` and `high` is found exactly. For any other, the result's bounds prove only that it
// is `low` or less, or `high` or more. The narrower the window, the quicker the solve.
struct ScoreWindow {
  int low = -kMaxDiscs;
  int high = kMaxDiscs;  // Above `low`.
  // In per cent. Below 100 the solve may be selective: then it gives an estimate, and no bounds.
  int confidence = 100;
};

// Only what the user gave. make_plan() in plan.hpp fills in the rest.
struct Limits {
  // Depth 0 is the board's evaluation itself, whatever the thresholds. It gives one line, whose
  // move leads to the board that is evaluated best.
  std::optional<int> depth{};
  std::optional<int> level{};
  std::optional<int> wld_empties{};
  std::optional<int> exact_empties{};
  std::optional<std::uint64_t> nodes{};
  std::optional<double> movetime{};
  std::optional<Clock> clock{};
  // An operator's cap in seconds. Unlike movetime it only cuts a search short, never deepens it.
  std::optional<double> deadline{};
  std::optional<ScoreWindow> window{};  // In place of the depth, the level and the thresholds.
};

enum class Ordering : std::uint8_t {
  kShallowSearch,  // Every node tries its most promising moves first.
  kRootOnly,       // Below the root, plain alpha-beta over the squares from a1 to h8.
};

struct Request {
  Board board = kStartBoard;
  Limits limits{};
  int multipv = 1;                    // How many of the best moves get a line of their own.
  Bitboard root_moves = kAllSquares;  // Moves to choose from; if none is legal, all are.
  int threads = 0;                    // At most the engine's; 0 for all of them.

  // Use what earlier searches left in the table. Without it, a search on one thread and with no
  // time limit depends on the request alone.
  bool keep_table = false;

  // Evaluate by hand-made terms instead of the trained weights, and without ProbCut.
  std::optional<ClassicWeights> classic{};
  Ordering ordering = Ordering::kShallowSearch;
};

}  // namespace outflank
