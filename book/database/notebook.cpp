#include "book/database/notebook.hpp"

#include "engine/rules/error.hpp"

namespace outflank::database {
namespace {

std::string first_text(Rows rows) {
  return rows.next() ? rows.text(0) : "";
}

std::vector<GameId> game_ids(Rows rows) {
  std::vector<GameId> ids;
  while (rows.next()) {
    ids.push_back(static_cast<GameId>(rows.integer(0)));
  }
  return ids;
}

std::vector<Card> cards_between(Database& database, std::int64_t first, std::int64_t last) {
  Rows rows = database.query(
      "SELECT id, position, game, puzzle, stability, difficulty, last_try, due, dropped, "
      "(SELECT count(*) FROM card_games WHERE card = id) FROM cards WHERE id BETWEEN ? AND ?",
      first, last);
  const auto time_in = [&rows](int column) {
    return rows.is_null(column) ? std::nullopt : std::optional(rows.integer(column));
  };
  std::vector<Card> cards;
  while (rows.next()) {
    cards.push_back({.id = rows.integer(0),
                     .position = PositionKey::from_bytes(rows.bytes(1)),
                     .game = static_cast<GameId>(rows.integer(2)),
                     .puzzle = rows.text(3),
                     .progress = {rows.real(4), rows.real(5), time_in(6), time_in(7)},
                     .is_dropped = rows.integer(8) != 0,
                     .times = static_cast<int>(rows.integer(9))});
  }
  return cards;
}

}  // namespace

std::string own_name(Database& database) {
  return first_text(database.query("SELECT value FROM settings WHERE name = 'me'"));
}

void set_own_name(Database& database, std::string_view name) {
  database.run("REPLACE INTO settings VALUES ('me', ?)", name);
}

std::optional<KeptReview> find_review(Database& database, GameId game) {
  Rows rows =
      database.query("SELECT level, searched_sides, review FROM reviews WHERE game = ?", game);
  if (!rows.next()) {
    return std::nullopt;
  }
  return KeptReview{static_cast<int>(rows.integer(0)), static_cast<Sides>(rows.integer(1)),
                    rows.text(2)};
}

std::vector<GameId> reviewed_games(Database& database) {
  return game_ids(database.query("SELECT game FROM reviews"));
}

void keep_review(Database& database, GameId game, const KeptReview& review) {
  database.run(
      "REPLACE INTO reviews SELECT ?1, ?2, ?3, ?4 FROM games WHERE id = ?1 "
      "AND NOT EXISTS (SELECT * FROM reviews WHERE game = ?1 AND level >= ?2)",
      game, review.level, review.searched_sides, review.text);
}

void mark_searched(Database& database, GameId game, Sides sides) {
  database.run("UPDATE reviews SET searched_sides = searched_sides | ? WHERE game = ?", sides,
               game);
}

std::vector<Card> all_cards(Database& database) {
  return cards_between(database, 0, std::numeric_limits<std::int64_t>::max());
}

Card load_card(Database& database, std::int64_t id) {
  const std::vector<Card> found = cards_between(database, id, id);
  if (found.empty()) {
    throw Error(ErrorCode::kNotFound, "there is no card " + std::to_string(id));
  }
  return found.front();
}

std::int64_t card_at(Database& database, const PositionKey& position) {
  return database.integer("SELECT id FROM cards WHERE position = ?", Blob{position.bytes()});
}

std::int64_t add_card(Database& database, const Card& card) {
  Transaction writing(database, Transaction::kWrite);
  if (!database.has_game(card.game)) {
    return 0;
  }
  const Progress& progress = card.progress;
  database.run("INSERT OR IGNORE INTO cards VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
               Blob{card.position.bytes()}, card.game, card.puzzle, progress.stability,
               progress.difficulty, progress.last_try, progress.due, card.is_dropped);
  const std::int64_t id = card_at(database, card.position);
  add_game_to_card(database, id, card.game);
  writing.commit();
  return id;
}

void add_game_to_card(Database& database, std::int64_t card, GameId game) {
  database.run(
      "INSERT OR IGNORE INTO card_games SELECT cards.id, games.id FROM cards, games "
      "WHERE cards.id = ? AND games.id = ?",
      card, game);
}

std::vector<GameId> games_of_card(Database& database, std::int64_t card) {
  return game_ids(database.query("SELECT game FROM card_games WHERE card = ?", card));
}

void update_card(Database& database, const Card& card) {
  const Progress& progress = card.progress;
  database.run(
      "UPDATE cards SET stability = ?, difficulty = ?, last_try = ?, due = ?, dropped = ? "
      "WHERE id = ?",
      progress.stability, progress.difficulty, progress.last_try, progress.due, card.is_dropped,
      card.id);
}

CardCounts count_cards(Database& database, std::int64_t now) {
  Rows rows = database.query(
      "SELECT count(*), sum(due IS NULL OR due <= ?) FROM cards WHERE NOT dropped", now);
  rows.next();
  return {rows.integer(0), rows.integer(1)};
}

std::vector<RepertoireLine> repertoire_lines(Database& database) {
  std::vector<RepertoireLine> lines;
  for (Rows rows = database.query("SELECT id, colour, moves FROM lines ORDER BY id");
       rows.next();) {
    lines.push_back(
        {rows.integer(0), rows.integer(1) == 0 ? Color::kBlack : Color::kWhite, rows.text(2)});
  }
  return lines;
}

void add_line(Database& database, Color colour, std::string_view moves) {
  database.run("INSERT OR IGNORE INTO lines VALUES (NULL, ?, ?)", static_cast<int>(colour), moves);
}

void remove_line(Database& database, std::int64_t id) {
  database.run("DELETE FROM lines WHERE id = ?", id);
}

std::string comment_at(Database& database, const PositionKey& position) {
  return first_text(
      database.query("SELECT comment FROM comments WHERE position = ?", Blob{position.bytes()}));
}

void set_comment(Database& database, const PositionKey& position, std::string_view comment) {
  if (comment.empty()) {
    database.run("DELETE FROM comments WHERE position = ?", Blob{position.bytes()});
  } else {
    database.run("REPLACE INTO comments VALUES (?, ?)", Blob{position.bytes()}, comment);
  }
}

std::vector<std::pair<PositionKey, std::string>> all_comments(Database& database) {
  std::vector<std::pair<PositionKey, std::string>> comments;
  for (Rows rows = database.query("SELECT position, comment FROM comments ORDER BY 1");
       rows.next();) {
    comments.emplace_back(PositionKey::from_bytes(rows.bytes(0)), rows.text(1));
  }
  return comments;
}

}  // namespace outflank::database
