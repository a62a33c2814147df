// Edax's levels, which solve earlier than Outflank's. Wrappers rely on them for exact scores.
#pragma once

#include <optional>

#include "engine/request.hpp"

namespace outflank::edax {

inline constexpr int kDefaultLevel = 21;

void limit_to_level(Limits& limits, int level, int empties);

// In per cent, if the level makes a selective solve of so many empties.
std::optional<int> selective_confidence(int level, int empties);

}  // namespace outflank::edax
