// How long one move may take.
#pragma once

#include "engine/request.hpp"

namespace outflank {

// How quickly an engine's recent searches went. That depends on the processor, on the evaluation
// and on whatever else the machine has to do.
class SpeedMeter {
 public:
  // One round of a search.
  void record(std::uint64_t nodes, bool is_solve, double thread_seconds);

  // The nodes that one thread is expected to solve in a second.
  double solving_speed() const { return nodes_ / seconds_; }

 private:
  // Older rounds count for less and less. Both start as a brief measurement on a usual machine.
  double nodes_ = 2e4;
  double seconds_ = 1e-3;
};

// How open the choice of a move still is, after a round.
struct Doubt {
  bool has_changed;     // The round found a new best move.
  double rivals_share;  // Of all the nodes so far, those that were not spent on the best move.
};

class TimeBudget {
 public:
  // `solving_speed` is in nodes a second, of all threads together.
  TimeBudget(const Limits& limits, int empties,
             double solving_speed = SpeedMeter().solving_speed());

  // Whether a clock's share for this move is expected to be enough for a proof.
  bool has_time_to_solve() const { return has_time_to_solve_; }

  // Seconds after which the search is cut off. Infinite without a time limit.
  double hard_limit() const { return hard_limit_; }

  // Seconds that the search may wait for an engine. It leaves the clock's reserve alone.
  double longest_wait() const { return longest_wait_; }

  // Whether another round is worth starting.
  bool allows_round(double elapsed, Doubt doubt) const;

 private:
  double target_;
  double hard_limit_;
  double longest_wait_;
  bool has_time_to_solve_ = false;
  bool is_thrifty_ = false;  // Whether later moves have a better use for time that this one saves.
};

}  // namespace outflank
