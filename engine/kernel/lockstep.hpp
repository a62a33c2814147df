// Simulates a core for each thread, on a machine that has fewer.
//
// The threads of a real search take turns, and the one that is furthest behind always runs next.
// Time is counted in nodes. So the tree, the splits and the waits are real, but memory is not
// shared slowly. Only a tuning build uses this, and only if OUTFLANK_LOCKSTEP is set.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <vector>

namespace outflank::kernel {

class Lockstep {
 public:
  static constexpr std::uint64_t kNodesInTurn = 100;

  static std::unique_ptr<Lockstep> if_wanted(int threads);

  explicit Lockstep(int threads) : members_(threads) {}

  // Every thread but the first calls this before it starts.
  void wait_for_turn(int thread);

  // `searched` is the thread's count of nodes. One that `is_idle` lets a turn go by.
  void pass_turn(int thread, std::uint64_t searched, bool is_idle);

  // For the first thread, after a search. Prints the time that it took on stderr.
  void report();

  // Lets all threads run freely from now on.
  void dismiss();

 private:
  struct Member {
    std::uint64_t searched = 0;
    std::uint64_t waited = 0;
    std::atomic<int> turns = 0;  // Given and not yet taken. An int, which systems can wait on.

    void give_turn();
    std::uint64_t time() const { return searched + waited; }
  };

  std::vector<Member> members_;
  bool is_dismissed_ = false;
};

}  // namespace outflank::kernel
