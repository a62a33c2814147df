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

// About how many empties are solved with so many nodes. Each one more takes twice as many.
double solvable_empties(double nodes) {
  constexpr double kNodesAt20Empties = 2e6;
  return 20 + std::log2(std::max(nodes, 1.0) / kNodesAt20Empties);
}

// A move gets time in proportion to the discs that doubling its time would save. In the opening
// many moves are as good as the best. On a short clock, the last few before the game is solved gain
// the most. On a long one, they are nearly always right long before they are proved.
double weight_of_move(int empties, double solve_at) {
  constexpr int kLateEmpties = 8;
  if (empties <= solve_at + kLateEmpties) {
    return std::clamp(1.8 - 0.15 * (solve_at - 17), 0.7, 1.8);
  }
  return empties > 48 ? 0.6 : (empties > 40 ? 1.0 : 1.2);
}

}  // namespace

void SpeedMeter::record(std::uint64_t nodes, bool is_solve, double thread_seconds) {
  constexpr double kSolvedForEachMidgameNode = 3.5;
  constexpr double kRememberedSeconds = 2;
  const double kept = std::exp(-thread_seconds / kRememberedSeconds);
  nodes_ = kept * nodes_ + static_cast<double>(nodes) * (is_solve ? 1 : kSolvedForEachMidgameNode);
  seconds_ = kept * seconds_ + thread_seconds;
}

TimeBudget::TimeBudget(const Limits& limits, int empties, double solving_speed)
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
  const double solve_at = solvable_empties((usable / 8 + clock.increment) * solving_speed);
  double weights = weight_of_move(empties, solve_at);
  for (int move = 1; move < moves; ++move) {
    weights += weight_of_move(empties - 2 * move, solve_at);
    if (empties - 2 * move < solve_at) {
      break;
    }
  }
  target_ = usable * weight_of_move(empties, solve_at) / weights + 0.9 * clock.increment;
  hard_limit_ = std::min({hard_limit_, 4 * target_, moves <= 1 ? usable : 0.7 * usable});
  has_time_to_solve_ = empties <= solvable_empties(std::min(target_, hard_limit_) * solving_speed);
  const bool aims_at_depth = limits.depth.value_or(limits.level.value_or(empties)) < empties;
  is_thrifty_ = moves > 1 && !has_time_to_solve_ && !aims_at_depth;
}

bool TimeBudget::allows_round(double elapsed, Doubt doubt) const {
  // If the other moves were quick to refute, a deeper search will hardly prefer one of them. So a
  // plain choice takes about a tenth of the target, and a close one may take several times as much.
  const double need = is_thrifty_ ? 1.8 * std::pow(doubt.rivals_share + 0.01, 0.7) : 0.9;
  return elapsed < std::min(hard_limit_, target_ * need * (doubt.has_changed ? 1.7 : 1));
}

}  // namespace outflank
