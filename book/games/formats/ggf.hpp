// GGF, the game format of the GGS server and of NBoard.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "book/games/game_record.hpp"

namespace outflank {

// One game, "(;" to ";)". Passes that it spells out are kept, and missing ones between moves are
// added. Throws Error kBadGame, kBadBoard, kUnsupportedGame or kIllegalMove.
GameRecord parse_ggf(std::string_view text);

// One line without its end, in the strict form that NBoard accepts.
std::string write_ggf(const GameRecord& record);

struct NotedMove {
  Move move;
  MoveNote note;
};

// "d3", "PA//3.1" or "d2/2.39/0.01": a move, its score and its time. Throws Error kBadMove.
NotedMove parse_ggf_move(std::string_view text);

// "30", "15:00" or "1:00:00.5".
std::optional<double> parse_ggf_seconds(std::string_view text);

}  // namespace outflank
