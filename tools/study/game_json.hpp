// Stored games and the explorer's answers as JSON, for the page and for the commands.
#pragma once

#include <optional>
#include <string>

#include "book/database/explorer.hpp"
#include "book/games/game_record.hpp"
#include "book/io/json.hpp"

namespace outflank::study {

std::string side_name(Color side);  // "black" or "white".

// With its `ply`, the number of discs placed before the position at `index`, and the move there.
Json game_json(database::Database& games, database::GameId id, const GameRecord& record,
               std::size_t index = 0);

// The position at `index`, with the move that led to it and its game.
Json moment_json(database::Database& games, database::GameId id, const GameRecord& record,
                 std::size_t index);

Json exploration_json(database::Database& games, const Position& position,
                      const database::Filter& filter, const database::Exploration& found);

// A game, mirrored so that it has the position as the caller sees it.
struct PlacedGame {
  GameRecord record;
  std::size_t index = 0;  // Of that position.
};

// Without a position, or if the game lacks it, the game is as it was played.
PlacedGame load_game_at(database::Database& games, database::GameId id,
                        const std::optional<Position>& position);

}  // namespace outflank::study
