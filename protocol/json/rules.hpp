// The replies that give the rules, so that a client needs none of its own.
#pragma once

#include "book/games/game_record.hpp"
#include "book/io/json.hpp"

namespace outflank {
class Book;
}

namespace outflank::json {

Json position_object(const Game& game, const Book& book);  // Of the game's last position.
// `games` is how many the text held that the record was read from.
Json game_object(const GameRecord& record, int games, const Book& book);

}  // namespace outflank::json
