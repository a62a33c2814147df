// Weaker play that errs as people do: it looks a little way ahead, and then does not always take
// the move that looked best.
#pragma once

#include <cstdint>

#include "engine/engine.hpp"
#include "engine/rules/stop.hpp"

namespace outflank {

inline constexpr int kMaxSkill = 10;

// The skill sets the depth, the thresholds and the evaluation; the request's budgets still hold.
// The first line is the move to play, and depends only on the request, the skill and the seed.
Result search_with_skill(Engine& engine, const Request& request, int skill, std::uint64_t seed,
                         const StopToken& stop);

}  // namespace outflank
