#include "book/analysis/skill.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <span>

namespace outflank {
namespace skills {
namespace {

// A first-timer flips all that they can, and has heard that corners and edges are good.
constexpr ClassicWeights first_timer(double x_squares) {
  ClassicWeights weights = kNoClassicTerms;
  weights.early_discs = 0.5;
  weights.late_discs = 0.5;
  weights.corners = 8;
  weights.edge_discs = 0.5;
  weights.x_squares = x_squares;
  return weights;
}

// A novice also sees a corner about to go, but does not yet count moves.
constexpr ClassicWeights novice() {
  ClassicWeights weights = first_timer(-4);
  weights.early_discs = 0.2;
  weights.open_corners = 4;
  weights.stable_discs = 0.5;
  weights.c_squares = -1;
  return weights;
}

// Every skill uses the classic evaluation, so that new trained weights do not change its strength.
// tools/dev/benchmarks/opponents.py measures the steps.
constexpr std::array<Skill, kMaxSkill + 1> kSkills{{
    {1, 0, 6, 1.5, first_timer(0)},
    {1, 0, 6, 1.5, first_timer(-2.2)},
    {1, 0, 6, 2.4, novice()},
    {1, 0, 6, 1.8, {}},
    {2, 2, 6, 4.6, {}},
    {2, 4, 5, 2.8, {}},
    {2, 6, 5, 1.0, {}},
    {3, 6, 4, 1.3, {}},
    {4, 8, 4, 1.3, {}},
    {5, 8, 3, 1.1, {}},
    {6, 10, 3, 1.0, {}},
}};

// A move that looks more than this many spreads worse than the best is never chosen.
constexpr double kWorstPlausibleLoss = 3;

// Uses no standard distribution, because they give different numbers in different libraries.
std::size_t draw_line(std::span<const Line> lines, double spread, std::uint64_t seed) {
  const auto likelihood = [&](const Line& line) {
    const double loss = (lines.front().score - line.score) / spread;
    return loss > kWorstPlausibleLoss ? 0.0 : std::exp(-loss);
  };
  double total = 0;
  for (const Line& line : lines) {
    total += likelihood(line);
  }
  double rest = total * std::ldexp(static_cast<double>(std::mt19937_64(seed)() >> 11), -53);
  for (std::size_t index = 0; index < lines.size(); ++index) {
    rest -= likelihood(lines[index]);
    if (rest < 0) {
      return index;
    }
  }
  return 0;
}

}  // namespace
}  // namespace skills

Request Skill::schedule(Request request) const {
  request.limits.level.reset();
  request.limits.window.reset();
  request.limits.depth = depth;
  request.limits.wld_empties = exact_empties;  // Win or loss alone cannot tell how bad a move is.
  request.limits.exact_empties = exact_empties;
  request.multipv = std::max(request.multipv, candidates);
  request.classic = weights;
  request.threads = 1;  // With an empty table, this makes a seed repeatable.
  request.keep_table = false;
  return request;
}

std::size_t Skill::choose(std::span<const Line> lines, std::uint64_t seed) const {
  return skills::draw_line(lines.first(std::min<std::size_t>(lines.size(), candidates)), spread,
                           seed);
}

const Skill& find_skill(int level) {
  return skills::kSkills.at(level);
}

}  // namespace outflank
