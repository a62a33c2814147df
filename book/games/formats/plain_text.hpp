// What people type, paste and save line by line: move lists, boards, tables and links.
#pragma once

#include <optional>
#include <string>

#include "book/games/game_record.hpp"

namespace outflank {
namespace plain {

struct Page;

// Consumes the next line and, if a game begins there, the rest of that game, even if it then
// throws Error. Nothing for a title, a comment or a blank line.
std::optional<GameRecord> read_next(Page& page);

}  // namespace plain

// One line without its end: the moves, after the board if the start is not the standard one.
std::string write_transcript(const GameRecord& record);

}  // namespace outflank
