// What one thread of a search works with.
#pragma once

#include <atomic>
#include <chrono>
#include <climits>
#include <functional>
#include <vector>

#include "engine/kernel/edges.hpp"
#include "engine/kernel/hash_table.hpp"
#include "engine/kernel/history.hpp"
#include "engine/kernel/knobs.hpp"
#include "engine/kernel/line_gains.hpp"
#include "engine/kernel/move_list.hpp"
#include "engine/kernel/probcut.hpp"
#include "engine/kernel/spin_lock.hpp"
#include "engine/network/guide.hpp"

namespace outflank::kernel {

class Team;
struct Worker;

using SteadyTime = std::chrono::steady_clock::time_point;

// The one seam for evaluations other than the current network: the classic terms, and weights of
// version 1. It is not called for a finished game.
using PlainEvaluation = std::function<Score(Board)>;

// The same for all threads, and unchanged while they search.
struct Job {
  HashTable* table = nullptr;
  const Network* network = nullptr;
  const Guide* guide = &builtin_guide();
  const PlainEvaluation* plain = nullptr;  // Replaces the network if set.
  const ProbCut* probcut = nullptr;        // Null for a search that does not prune.
  int threads = 1;
  std::uint32_t epoch = 0;  // Changes whenever the table is cleared.
  std::uint64_t node_limit = UINT64_MAX;
  SteadyTime deadline = SteadyTime::max();
  const std::function<void(SteadyTime)>* heartbeat = nullptr;  // Called often by the first thread.
};

// A node whose moves are being searched.
struct Node {
  Board board;
  Draft draft;
  Score alpha;
  Score beta;
  Score best = -kInfinity;
  Move best_move = 0;

  void record(Move move, Score score) {
    if (score > best) {
      best = score;
      best_move = move;
      alpha = std::max(alpha, score);
    }
  }
  bool is_cut() const { return best >= beta; }
};

// A node whose remaining moves any thread may take. Its owner's lock guards it.
struct SplitPoint {
  using SearchMove = std::function<Score(Worker&, const Node&, const Candidate&)>;

  Node& node;
  MoveList& moves;
  const SearchMove& search_move;
  int size;  // Grows with the work under each move.
  Worker& owner;
  const SplitPoint* parent;
  int level = parent == nullptr ? 0 : parent->level + 1;
  // The nearest point above this one that has another owner.
  const SplitPoint* foreign =
      parent == nullptr || &parent->owner != &owner ? parent : parent->foreign;
  alignas(64) std::atomic<int> helpers = 0;
};

inline constexpr int kNoCut = INT_MAX;

// What is proved about a board with too few empties for the shared table.
struct SolvedSlot {
  struct Known {
    std::int8_t lower = -kMaxDiscs;  // Discs.
    std::int8_t upper = kMaxDiscs;
    std::uint8_t move = kPass;  // The last that made a cut-off.
  };

  Board board;
  std::uint32_t epoch;
  Known known;
};

inline constexpr int kRecentBits = 10;

struct alignas(64) Worker {
  Worker(Team& its_team, int its_index, const std::atomic<bool>& its_stop, int cache_bits)
      : team(its_team),
        index(its_index),
        stop(its_stop),
        cache_shift(64 - cache_bits),
        solved(std::size_t{1} << cache_bits),
        evaluated(std::size_t{2} << cache_bits) {}

  // True after a stop, or after another thread has cut off a node above this one. The scores that
  // are found from then on are worthless, and must be neither used nor stored.
  bool is_aborted() const {
    for (const SplitPoint* point = split; point != nullptr; point = point->foreign) {
      if (point->owner.cut_level.load(std::memory_order_relaxed) <= point->level) {
        return true;
      }
    }
    return stop.load(std::memory_order_relaxed);
  }

  // Unless somebody passes, each side moves at every second number of empties.
  History& history_at(int empties) { return histories[empties % 2]; }

  std::uint64_t nodes = 0;
  std::uint64_t leaves = 0;
  std::uint64_t next_poll = 0;  // The node count at which to look at the limits again.
  Job job;
  const StateTables& state_tables = kernel::state_tables();
  const EdgeTable& stable_edges = kernel::stable_edges();
  Team& team;
  int index;  // In the team. The thread that runs the search has 0.
  const std::atomic<bool>& stop;
  const SplitPoint* split = nullptr;  // The innermost one that this thread works under.

  // Small enough to stay in the core's own cache.
  int cache_shift;
  std::array<History, 2> histories;
  std::array<SolvedSlot, 1 << kRecentBits> recently_solved{};
  std::vector<SolvedSlot> solved;
  std::vector<std::uint64_t> evaluated;  // The slots of CachedEvaluation.

  // The level of this thread's outermost point that was cut off while it had helpers. A thread's
  // points lie one below the other, so this one number answers for them all.
  alignas(64) std::atomic<int> cut_level = kNoCut;

  // What idle threads look at.
  alignas(64) SpinLock lock;
  std::vector<SplitPoint*> open_points;  // Outermost first.
  std::atomic<int> offer = 0;            // The size of the best point to join; 0 if none.
  std::atomic<std::uint64_t> published_nodes = 0;
  std::atomic<std::uint64_t> published_leaves = 0;
};

}  // namespace outflank::kernel
