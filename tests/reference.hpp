// Slow, obviously right rules and seeded positions, against which the fast paths are checked.
#pragma once

#include <random>

#include "engine/rules/board.hpp"

namespace outflank::reference {

Bitboard flips(Board board, Move square);
Bitboard legal_moves(Board board);

// A position of a random game. The game may be over, and then may have more empties.
Board random_game_board(std::mt19937_64& random, int empties);

// Discs scattered with no regard for play, as in a position set up by hand.
Board scattered_board(std::mt19937_64& random, int empties);

}  // namespace outflank::reference
