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

struct Skill {
  int depth;
  int exact_empties;
  int candidates;  // How many of the best-looking moves it considers.
  double spread;   // A move that looks this many discs worse is e times less likely.
  ClassicWeights weights;
};

// All on the classic evaluation, so that a skill means the same whatever the trained weights are.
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

// In spreads. A move that looks worse than this is a blunder that nobody would choose.
constexpr double kWorstPlausibleLoss = 3;

// Lines are best first. The standard distributions differ between libraries, so none is used.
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

Result search_with_skill(Engine& engine, const Request& request, int skill, std::uint64_t seed,
                         const StopToken& stop) {
  const skills::Skill& row = skills::kSkills.at(skill);
  Request shallow = request;
  shallow.limits.level.reset();
  shallow.limits.depth = row.depth;
  shallow.limits.wld_empties = row.exact_empties;  // A mere sign cannot tell small errors from big.
  shallow.limits.exact_empties = row.exact_empties;
  shallow.multipv = std::max(request.multipv, row.candidates);
  shallow.classic = row.weights;
  shallow.threads = 1;  // With an empty table, this makes a seed repeatable.
  shallow.keep_table = false;

  Result result = engine.search(shallow, stop);
  std::vector<Line>& lines = result.lines;
  const auto candidates =
      std::span(lines).first(std::min<std::size_t>(lines.size(), row.candidates));
  const auto chosen =
      lines.begin() + static_cast<std::ptrdiff_t>(skills::draw_line(
                          candidates, row.spread, seed ^ BoardHash{}(request.board)));
  if (chosen->score < lines.front().score) {
    // Clients read the first line's score as the position's, which a mistake's is not.
    chosen->kind = ScoreKind::kEstimate;
    chosen->confidence.reset();
  }
  std::rotate(lines.begin(), chosen, chosen + 1);
  lines.resize(std::min<std::size_t>(lines.size(), std::max(request.multipv, 1)));
  return result;
}

}  // namespace outflank
