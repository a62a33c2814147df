// A game that may go on over further lines of moves.
#pragma once

#include <string_view>

#include "book/formats/plain/page.hpp"

namespace outflank::plain {

struct Draft {
  GameRecord record{};
  int lines = 1;
  bool is_numbered = false;
  bool is_joined = false;  // The first line has squares with nothing between them.
  bool is_row = false;     // Like "7,f5d6", and not like the first of many numbered lines.
  bool is_closed = false;  // By a result or a name, or because nothing can follow.
};

// Plays the moves that stand after a board, on its line.
void play_after_board(Draft& draft, std::string_view text);

// Consumes the lines that go on with the game.
GameRecord finish_game(Page& page, Draft draft);

}  // namespace outflank::plain
