// A remark on where a finished game was decided.
#pragma once

#include <stop_token>
#include <string>

#include "engine/engine.hpp"
#include "engine/game.hpp"

namespace outflank::play {

// "+6" for an exact score, "a win" for a proved one, "about +6" for the rest.
std::string score_in_words(const Line& line);

// One or two sentences, from a quick search of the loser's moves. Meaningless after a stop.
std::string describe_turning_point(const Game& game, Engine& engine, const std::stop_token& stop);

}  // namespace outflank::play
