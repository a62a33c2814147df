// Games as JSON: our own objects, Othello Quest's, Egaroucid's, and plain lists of moves.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "book/games/game_record.hpp"

namespace outflank {

inline constexpr int kMaxGameNesting = 32;

// One JSON value, nested at most kMaxGameNesting deep. Throws Error.
GameRecord parse_json_game(std::string_view text);

// One object on one line, without its end.
std::string write_json_game(const GameRecord& record);

// An object that says who played, when, from which board and with what result. It has no moves.
nlohmann::ordered_json json_game_details(const GameRecord& record);

}  // namespace outflank
