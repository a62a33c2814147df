// Positions and moves from text, in every spelling that the program reads.
#pragma once

#include <string>
#include <vector>

#include "engine/rules/game.hpp"

namespace outflank::python {

// All of these throw Error.

// A move list, a board, an opening's name, or one game in any format.
Game read_game(const std::string& text);

// Plays the whole list, or on an error none of it.
void play_moves(Game& game, const std::string& text);

// The moves of a list, whether they are legal or not.
std::vector<Move> read_moves(const std::string& text);

}  // namespace outflank::python
