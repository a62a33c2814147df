// A game as a row of the database.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "book/database/database.hpp"
#include "book/games/game_record.hpp"

namespace outflank::database {

// The rows that a game refers to, each 0 if it is unknown.
struct NameIds {
  std::int64_t black = 0;
  std::int64_t white = 0;
  std::int64_t event = 0;
};

// Adds the row or replaces it. The index is the caller's job.
void store_game(Database& database, GameId id, std::int64_t fingerprint, const GameRecord& record,
                const NameIds& names);

// These throw Error kNotFound if there is no such game.
GameRecord load_game(Database& database, GameId id);
Game load_moves(Database& database, GameId id);
void mark_opening_as_drawn(Database& database, GameId id);

// What only some games have, and has no column, such as ratings, clocks and comments.
nlohmann::ordered_json extras_of(const GameRecord& record);
// Throws the JSON library's exceptions.
void read_extras(const nlohmann::json& extras, GameRecord& record);

}  // namespace outflank::database
