// Taking games out of the database.
#pragma once

#include <span>

#include "book/database/database.hpp"

namespace outflank::database {

// Deletes all of them or, if it throws, none. Their reviews go too, and so do the cards that no
// other game has. Returns how many of the games were there.
std::size_t delete_games(Database& database, std::span<const GameId> ids);

}  // namespace outflank::database
