// How long one move may take.
#pragma once

#include "engine/request.hpp"

namespace outflank {

class TimeBudget {
 public:
  TimeBudget(const Limits& limits, int empties);

  // Seconds after which the search is cut off. Infinite without a time limit.
  double hard_limit() const { return hard_limit_; }

  // Seconds that the search may wait for an engine. It leaves the clock's reserve alone.
  double longest_wait() const { return longest_wait_; }

  // Whether another round is worth starting. `unsettled` if the last changed the best move.
  bool allows_round(double elapsed, bool unsettled) const;

 private:
  double target_;
  double hard_limit_;
  double longest_wait_;
};

}  // namespace outflank
