// A game that may go on over further lines of moves.
#pragma once

#include <string_view>

#include "book/games/formats/plain/page.hpp"

namespace outflank::plain {

// Plays the moves that stand after a board, on its line.
void play_after_board(PartialGame& partial, std::string_view text);

// Consumes the lines that go on with the game.
GameRecord finish_game(Page& page, PartialGame partial);

// Consumes the next line and throws, if it would have changed the game above but came too late.
void refuse_if_late(Page& page);

}  // namespace outflank::plain
