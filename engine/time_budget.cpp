#include "engine/time_budget.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace outflank {
namespace {

constexpr double kNoTimeLimit = std::numeric_limits<double>::infinity();

// Time is held back for delays in the pipe, the client and a busy machine. The reserve is a fixed
// amount, plus a share of the clock, plus an amount for each move still to make.
constexpr double kReserveSeconds = 0.06;
constexpr double kReserveShare = 0.02;
constexpr double kSecondsLostEachMove = 0.002;

// About how many empties are solved in that time. Each one more takes 2.3 times as long.
double solvable_empties(double seconds) {
  return 24 + std::log(std::max(seconds, 1e-5)) / std::log(2.3);
}

// Most time goes to the middle of the game. In the opening many moves are as good as the best, and
// the ending is solved.
double weight_of_move(int empties) {
  return empties > 48 ? 0.6 : (empties > 40 ? 0.9 : 1.2);
}

}  // namespace

TimeBudget::TimeBudget(const Limits& limits, int empties)
    : target_(kNoTimeLimit),
      hard_limit_(
          std::min(limits.movetime.value_or(kNoTimeLimit), limits.deadline.value_or(kNoTimeLimit))),
      longest_wait_(hard_limit_) {
  if (!limits.clock) {
    return;
  }
  const Clock& clock = *limits.clock;
  const int own_moves = (empties + 1) / 2;
  const int moves = clock.moves_to_go > 0 ? std::min(clock.moves_to_go, own_moves) : own_moves;
  const double usable = std::max(
      0.0, clock.remaining * (1 - kReserveShare) - std::min(kReserveSeconds, clock.remaining / 2) -
               moves * std::max(0.0, kSecondsLostEachMove + clock.lag - clock.increment));
  longest_wait_ = std::min(longest_wait_, usable / (moves + 1));

  // Once the game is solved, the later moves come from the table. So all of them together get the
  // time of one move.
  const double solve_at = solvable_empties(usable / 8 + clock.increment);
  double weights = weight_of_move(empties);
  for (int move = 1; move < moves; ++move) {
    weights += weight_of_move(empties - 2 * move);
    if (empties - 2 * move <= solve_at) {
      break;
    }
  }
  target_ = usable * weight_of_move(empties) / weights + 0.9 * clock.increment;
  hard_limit_ = std::min({hard_limit_, 2.5 * target_, moves <= 1 ? usable : 0.7 * usable});
}

// A round takes about as long as all the rounds before it. So to spend the target on average, the
// last round has to start well before the target.
bool TimeBudget::allows_round(double elapsed, bool unsettled) const {
  return elapsed < std::min(hard_limit_, target_ * (unsettled ? 1.1 : 0.65));
}

}  // namespace outflank
