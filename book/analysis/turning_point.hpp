// A remark on where a finished game was decided.
#pragma once

#include <string>

#include "engine/engine.hpp"
#include "engine/rules/game.hpp"
#include "engine/rules/stop.hpp"

namespace outflank::play {

// "+6" for an exact score, "a win" for a proved one, "about +6" for the rest.
std::string score_in_words(const Line& line);

// A sentence on the move that a review names as the turn. Meaningless after a stop.
std::string describe_turning_point(const Game& game, Engine& engine, const StopToken& stop);

}  // namespace outflank::play
