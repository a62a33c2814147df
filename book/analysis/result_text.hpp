// Positions and the parts of a result as words, the same in every protocol and command.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/result.hpp"

namespace outflank {

std::string_view kind_name(ScoreKind kind);  // "book", "estimate", "wld" or "exact".

// To a hundredth of a disc, and never -0. A proved win or loss keeps its sign.
double rounded_score(const Line& line);

std::vector<std::string> move_names(std::span<const Move> moves);
std::string line_names(std::span<const Move> moves, std::string_view separator);  // "f5 pass d6".

// Nine lines, each with its end: the columns' letters, then the rows from 1 to 8. A legal move is
// a dot.
std::string board_drawing(const Position& position);

// "Black to move. Black (X) 2, White (O) 2", or the result if the game is over.
std::string position_summary(const Position& position);

std::string game_score(const Position& finished);  // "B+12", "W+4" or "0".

}  // namespace outflank
