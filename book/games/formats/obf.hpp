// OBF: one position a line, with the known scores of its moves.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "book/games/game_record.hpp"

namespace outflank {

// What follows the board, best first. Throws Error.
std::vector<ScoredMove> parse_obf_answers(std::string_view text);

// The last position of the game, on one line without its end.
std::string write_obf(const GameRecord& record);

}  // namespace outflank
