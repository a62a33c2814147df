#include "book/database/delete_games.hpp"

#include "book/database/game_index.hpp"

namespace outflank::database {
namespace {

// Returns whether the game was there.
bool delete_rows_of(Database& database, GameId id) {
  database.run(
      "UPDATE players SET games = games - 1 WHERE id = (SELECT black FROM games WHERE id = ?)", id);
  database.run(
      "UPDATE players SET games = games - 1 WHERE id = (SELECT white FROM games WHERE id = ?)", id);
  database.run(
      "UPDATE events SET games = games - 1 WHERE id = (SELECT event FROM games WHERE id = ?)", id);
  database.run("DELETE FROM reviews WHERE game = ?", id);
  return database.run("DELETE FROM games WHERE id = ?", id) > 0;
}

// A card that another game has too passes to that game, and keeps its progress.
constexpr const char* kTidyCards = R"(
DELETE FROM card_games WHERE game NOT IN (SELECT id FROM games);
DELETE FROM cards WHERE id NOT IN (SELECT card FROM card_games);
UPDATE cards SET game = (SELECT min(game) FROM card_games WHERE card = cards.id)
  WHERE game NOT IN (SELECT id FROM games);
)";

}  // namespace

std::size_t delete_games(Database& database, std::span<const GameId> ids) {
  Transaction writing(database, Transaction::kWrite);
  database.run("REPLACE INTO settings VALUES ('last_game_id', ?)", database.last_game_id());
  IndexWriter index;
  std::size_t deleted = 0;
  for (const GameId id : ids) {
    if (delete_rows_of(database, id)) {
      index.add(id, Fact::kDeleted, 0);
      ++deleted;
    }
  }
  index.write(database);
  database.run_script(kTidyCards);
  writing.commit();
  return deleted;
}

}  // namespace outflank::database
