// Adding games to the database, each of them only once.
#pragma once

#include <span>
#include <vector>

#include "book/database/database.hpp"
#include "book/games/game_record.hpp"

namespace outflank::database {

struct AddedGame {
  GameId id;
  bool is_new;
};

// Adds all of them or, if it throws, none.
//
// A game is known if a stored one has the same moves, in any orientation, and their players, event
// and date do not contradict each other. The stored game then gains the details that it lacked.
std::vector<AddedGame> add_games(Database& database, std::span<const GameRecord> records);

}  // namespace outflank::database
