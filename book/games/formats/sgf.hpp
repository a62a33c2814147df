// SGF as Quarry, Edax and GoGui write it for Othello.
#pragma once

#include <string>
#include <string_view>

#include "book/games/game_record.hpp"

namespace outflank {

// The main line of one game tree. Throws Error.
GameRecord parse_sgf(std::string_view text);

// One line without its end, in Quarry's dialect, which is the standard's.
std::string write_sgf(const GameRecord& record);

}  // namespace outflank
