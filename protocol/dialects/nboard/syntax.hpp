// What NBoard's game text says about the clock, and results in the forms that its window accepts.
#pragma once

#include <optional>
#include <string>

#include "book/games/game_record.hpp"
#include "engine/request.hpp"
#include "engine/result.hpp"

namespace outflank::nboard {

// NBoard has no command for the clock, so this is the game's starting clock less the moves' times.
std::optional<Clock> clock_of_mover(const GameRecord& record);

// The best line's score. For a proved win or loss, it is only the margin that is proved.
double best_score(const Result& result);

// Each is whole lines, with their ends.
std::string move_line(const Result& result, double seconds);
std::string hint_lines(const Result& result);
std::string nodestats_line(std::uint64_t nodes, double seconds);

}  // namespace outflank::nboard
