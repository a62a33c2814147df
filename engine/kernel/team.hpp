// The threads of one engine, and how they share a tree.
//
// Young Brothers Wait (Feldmann, 1993) with work stealing: once a large node has searched its first
// move, its thread offers the others, and an idle thread joins the largest offer there is. Each
// thread has its own lock for its own offers, so there is no global one.
#pragma once

#include <memory>
#include <thread>
#include <vector>

#include "engine/kernel/lockstep.hpp"
#include "engine/kernel/worker.hpp"

namespace outflank::kernel {

// How much work each move of a node is for a helper. Below 1 it does not repay the sharing.
constexpr int split_size(Board board, Draft draft) {
  constexpr Draft kDeepestUnshared = 4;
  return reaches_end(draft) ? board.empties() - kMostGuidedEmpties : draft - kDeepestUnshared;
}

inline bool is_worth_sharing(const Job& job, Board board, Draft draft) {
  return job.threads > 1 && split_size(board, draft) > 0;
}

class Team {
 public:
  explicit Team(int threads);
  ~Team();
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;

  int size() const { return static_cast<int>(workers_.size()); }

  // These are for the thread that runs the search, which uses the worker that begin() returns.
  Worker& begin(const Job& job);
  void end();
  std::uint64_t nodes();
  std::uint64_t leaves();

  // Any thread.
  void stop() { stop_.store(true, std::memory_order_relaxed); }

  // Stops the search if it is past a limit. False if it is stopped.
  bool poll(Worker& worker);

  // Quick enough for every node, since it polls only now and then.
  bool must_stop(Worker& worker) { return worker.nodes >= worker.next_poll && !poll(worker); }

  // Searches the rest of a node's moves, with whoever joins in.
  void split(Worker& owner, Node& node, MoveList& moves, const SplitPoint::SearchMove& search_move);

 private:
  void serve(int index);
  bool try_to_help(Worker& helper, const SplitPoint* below);
  void idle(const Worker& worker, Backoff& backoff);
  void dismiss();

  alignas(64) std::atomic<bool> stop_ = false;
  // Threads with an index below this look for work, and the others sleep. Negative to quit.
  alignas(64) std::atomic<int> awake_ = 0;
  std::unique_ptr<Lockstep> lockstep_;  // Null but in a simulation.
  std::vector<std::unique_ptr<Worker>> workers_;
  std::vector<std::thread> threads_;
};

#ifdef __EMSCRIPTEN__
// Called at every poll. It does nothing, unless the program defines it too, as protocol/wasm does.
void give_host_a_turn();
#endif

}  // namespace outflank::kernel
