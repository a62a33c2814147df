// Games as JSON: our own objects, Othello Quest's, Egaroucid's, and plain lists of moves.
#pragma once

#include <string>
#include <string_view>

#include "book/games/game_record.hpp"

namespace outflank {

inline constexpr int kMaxGameNesting = 32;

// One JSON value, nested at most kMaxGameNesting deep. Throws Error.
GameRecord parse_json_game(std::string_view text);

// One object on one line, without its end.
std::string write_json_game(const GameRecord& record);

// The members that say who played, when, and with what result, for other objects about a game.
std::string json_game_details(const GameRecord& record);

}  // namespace outflank
