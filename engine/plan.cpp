#include "engine/plan.hpp"

#include <algorithm>

#include "engine/kernel/probcut.hpp"

namespace outflank {
namespace {

using kernel::Draft;
using kernel::kFirstSelective;
using kernel::kProof;

bool has_budget(const Limits& limits) {
  return limits.nodes || limits.movetime || limits.clock;
}

void add_midgame(std::vector<Round>& plan, int depth, int stride) {
  depth = std::min(depth, kernel::kDeepestMidgame);
  for (Draft draft = (depth - 1) % stride + 1; draft <= depth; draft += stride) {
    plan.push_back({draft});
  }
}

// The searches before a proof are there to fill the table with good moves and to guess the score,
// so only those that repay their cost are made.
void add_selective_passes(std::vector<Round>& plan, int empties, bool wld) {
  if (empties >= 18) {
    plan.push_back({kFirstSelective, wld});
  }
  if (empties >= 21) {
    plan.push_back({kFirstSelective + 2, wld});
  }
}

// This search prunes far more than most, so a ply of it is worth less. The higher levels make up
// for that, to be as accurate as that depth is in other engines.
constexpr int kExtraPliesInStep = 3;

int extra_steps(int level) {
  constexpr int kLastPlainLevel = 12;
  constexpr int kMostSteps = 3;
  return std::clamp(level - kLastPlainLevel, 0, kMostSteps);
}

// A short solve repays only a shallow search, and so does any without ProbCut.
int depth_before_solving(int empties, bool selective) {
  return std::max(selective ? std::min(empties - 5, 2 * (empties - 12)) : (empties - 10) * 4 / 5,
                  1);
}

std::vector<Round> plan_of_solve(int confidence, int empties, bool selective) {
  std::vector<Round> plan;
  plan.reserve(16);
  // With more empties, a solve is mostly an endless analysis, whose user expects every depth.
  constexpr int kMostSolvableEmpties = 30;
  add_midgame(plan, depth_before_solving(empties, selective),
              empties > kMostSolvableEmpties ? 1 : 2);
  Draft last = selective ? kFirstSelective : kProof;
  while (last < kProof && kernel::confidence_percent(last) < confidence) {
    ++last;
  }
  if (selective) {
    add_selective_passes(plan, empties, false);
    std::erase_if(plan, [last](Round round) { return round.draft >= last; });
  }
  plan.push_back({last});
  return plan;
}

int deepest_midgame(int empties) {
  return std::max(empties - 2, 1);
}

// For a budget that may run out after any round: each takes about half as long as all before it.
std::vector<Round> plan_in_small_steps(int empties, bool selective) {
  std::vector<Round> plan;
  if (!selective) {
    add_midgame(plan, deepest_midgame(empties), 1);
    plan.push_back({kProof});
    return plan;
  }
  // Midgame searches that go beyond the end of the game choose better moves for their time than
  // selective solves do. They go on until they have taken about a fifth of the time of a proof.
  const Draft last = std::min(empties + std::max(empties - 16, 0), kernel::kDeepestMidgame);
  // Telling nearly equal moves apart takes much of a search, and depth is a better use of that.
  constexpr Draft kLeastLenientDraft = 6;
  for (Draft draft = 2 - empties % 2; draft <= last; draft += draft < empties + 2 ? 2 : 4) {
    plan.push_back({.draft = draft, .is_lenient = draft >= kLeastLenientDraft});
  }
  if (empties >= 20) {
    plan.push_back({kProof - 1});
  }
  plan.push_back({kProof});
  return plan;
}

}  // namespace

Thresholds level_thresholds(int level) {
  const int exact = std::max(level / 2 + 9 + extra_steps(level), kDefaultExactEmpties);
  const int wld = exact + 2;
  // A depth that reaches the end of the game is an exact solve, whatever that costs.
  return {std::max(wld + level / 5, level), std::max(wld, level), std::max(exact, level)};
}

std::vector<Round> make_plan(const Limits& limits, int empties, bool selective,
                             bool has_time_to_solve) {
  if (limits.window && empties > 1) {
    return plan_of_solve(limits.window->confidence, empties, selective);
  }
  if (limits.depth == 0 && !limits.window) {
    return {{0}};
  }
  Thresholds thresholds{0, kDefaultWldEmpties, kDefaultExactEmpties};
  if (limits.level) {
    thresholds = level_thresholds(*limits.level);
  }
  if (limits.wld_empties || limits.exact_empties || !selective) {
    thresholds.selective_empties = 0;
  }
  const bool is_open_ended = has_budget(limits) && !limits.depth && !limits.level;
  const int depth = limits.depth.value_or(limits.level.value_or(kDefaultDepth));
  const int wld_empties = limits.wld_empties.value_or(thresholds.wld_empties);
  const int exact_empties = limits.exact_empties.value_or(thresholds.exact_empties);

  std::vector<Round> plan;
  plan.reserve(16);
  if (empties <= 1) {
    plan.push_back({kProof});
  } else if (is_open_ended || (has_budget(limits) && depth >= empties)) {
    plan = has_time_to_solve ? plan_of_solve(100, empties, selective)
                             : plan_in_small_steps(empties, selective);
    if (limits.clock) {
      // A game is won by the score's sign, which takes far less time to prove than its size.
      plan.insert(plan.end() - 1, {kProof, true});
    }
  } else if (empties <= exact_empties || depth >= empties) {
    plan = plan_of_solve(100, empties, selective);
  } else if (empties <= wld_empties) {
    // The midgame search picks the move if all of them lose.
    add_midgame(
        plan, std::max(std::min(depth, empties - 5), depth_before_solving(empties, selective)), 2);
    if (selective) {
      add_selective_passes(plan, empties, true);
    }
    plan.push_back({kProof, true});
  } else if (empties <= thresholds.selective_empties) {
    add_midgame(plan, depth_before_solving(empties, selective), 2);
    plan.push_back({kFirstSelective});
  } else if (limits.level && !limits.depth && selective) {
    const int plies = depth + kExtraPliesInStep * extra_steps(depth);
    add_midgame(plan, std::max(depth, std::min(plies, deepest_midgame(empties))), 1);
  } else {
    add_midgame(plan, depth, 1);
  }
  return plan;
}

}  // namespace outflank
