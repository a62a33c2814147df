// PGN as PlayOK and Edax write it for Othello: Black moves first, and comes first in a result.
#pragma once

#include <string>
#include <string_view>

#include "book/games/game_record.hpp"
#include "book/io/input.hpp"

namespace outflank {

bool starts_with_pgn_tag(std::string_view text);

// Consumes one game, from its first tag, even if it then throws Error.
GameRecord read_pgn(TextInput& input);

// Tags, a blank line and the moves, with the last line's end.
std::string write_pgn(const GameRecord& record);

}  // namespace outflank
