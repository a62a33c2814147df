// Weaker play that errs as people do: it looks a little way ahead, and then does not always take
// the move that looked best.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/request.hpp"
#include "engine/result.hpp"

namespace outflank {

inline constexpr int kMaxSkill = 10;

struct Skill {
  int depth;
  int exact_empties;
  int candidates;  // How many of the best-looking moves it considers.
  double spread;   // A move that looks this many discs worse is e times less likely.
  ClassicWeights weights;

  // The request with this skill's depth, thresholds and evaluation. Its budgets still hold.
  Request schedule(Request request) const;
  // Draws one of the lines, which come best first, and returns its index. The same lines and seed
  // give the same choice.
  std::size_t choose(std::span<const Line> lines, std::uint64_t seed) const;
};

const Skill& find_skill(int level);  // From 0 to kMaxSkill.

}  // namespace outflank
