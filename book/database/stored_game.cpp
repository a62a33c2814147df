#include "book/database/stored_game.hpp"

#include <array>
#include <utility>

#include "book/games/board_text.hpp"
#include "book/games/move_list.hpp"
#include "book/io/json.hpp"
#include "engine/rules/notation.hpp"

namespace outflank::database {
namespace {

constexpr auto kExtraTexts = std::to_array<std::pair<const char*, std::string GameRecord::*>>({
    {"black_rating", &GameRecord::black_rating},
    {"white_rating", &GameRecord::white_rating},
    {"black_clock", &GameRecord::black_clock},
    {"white_clock", &GameRecord::white_clock},
});

Json number_or_null(std::optional<double> number) {
  return number ? Json(*number) : Json();
}

std::optional<double> optional_number(const nlohmann::json& value) {
  return value.is_null() ? std::nullopt : std::optional(value.get<double>());
}

// From a row that begins with the start and the moves.
Game game_in(const Database& database, Rows& rows, GameId id) {
  if (!rows.next()) {
    throw Error(ErrorCode::kNotFound, "there is no game " + std::to_string(id), database.name());
  }
  Game game = rows.is_null(0) ? Game() : Game(parse_board(rows.bytes(0)));
  for (const unsigned char move : rows.bytes(1)) {
    if (move > kPass) {
      database.fail_as_damaged();
    }
    game.play(move);
  }
  return game;
}

}  // namespace

Json extras_of(const GameRecord& record) {
  Json extras = Json::object();
  for (const auto& [key, text] : kExtraTexts) {
    if (!(record.*text).empty()) {
      extras[key] = record.*text;
    }
  }
  if (record.komi != 0) {
    extras["komi"] = record.komi;
  }
  if (std::ranges::any_of(record.notes,
                          [](const MoveNote& note) { return note.score || note.seconds; })) {
    for (const MoveNote& note : record.notes) {
      extras["notes"].push_back({number_or_null(note.score), number_or_null(note.seconds)});
    }
  }
  for (const ScoredMove& answer : record.answers) {
    extras["answers"].push_back({answer.move, answer.score});
  }
  if (!record.comments.empty()) {
    extras["comments"] = record.comments;
  }
  if (record.has_drawn_opening) {
    extras["drawn_opening"] = true;
  }
  return extras;
}

void read_extras(const nlohmann::json& extras, GameRecord& record) {
  for (const auto& [key, text] : kExtraTexts) {
    record.*text = extras.value(key, "");
  }
  record.komi = extras.value("komi", 0.0);
  record.comments = extras.value("comments", record.comments);
  record.has_drawn_opening = extras.value("drawn_opening", false);
  record.notes.clear();
  for (const nlohmann::json& note : extras.value("notes", nlohmann::json::array())) {
    record.notes.push_back({optional_number(note.at(0)), optional_number(note.at(1))});
  }
  record.answers.clear();
  for (const nlohmann::json& answer : extras.value("answers", nlohmann::json::array())) {
    record.answers.push_back({std::clamp(answer.at(0).get<Move>(), 0, kPass), answer.at(1)});
  }
}

void store_game(Database& database, GameId id, std::int64_t fingerprint, const GameRecord& record,
                const NameIds& names) {
  const Game& game = record.game;
  const std::string moves(game.moves().begin(), game.moves().end());
  const Json extras = extras_of(record);
  const std::optional<PerfectPlay>& perfect = record.perfect_play;
  database.run("REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", id, fingerprint,
               game.start() == Position{} ? std::nullopt : std::optional(board_text(game.start())),
               Blob{moves}, names.black, names.white, names.event, record.date,
               record.result ? std::optional(outcome_text(*record.result)) : std::nullopt,
               record.wthor_numbers, perfect ? std::optional(perfect->empties) : std::nullopt,
               perfect ? std::optional(perfect->margin) : std::nullopt,
               extras.empty() ? std::nullopt : std::optional(json_line(extras)));
}

void mark_opening_as_drawn(Database& database, GameId id) {
  Transaction writing(database, Transaction::kWrite);
  GameRecord record = load_game(database, id);
  record.has_drawn_opening = true;
  database.run("UPDATE games SET extras = ? WHERE id = ?", json_line(extras_of(record)), id);
  writing.commit();
}

Game load_moves(Database& database, GameId id) {
  Rows rows = database.query("SELECT start, moves FROM games WHERE id = ?", id);
  return game_in(database, rows, id);
}

GameRecord load_game(Database& database, GameId id) {
  Rows rows = database.query(
      "SELECT start, moves, b.name, w.name, date, e.name, result, wthor_numbers, perfect_empties, "
      "perfect_margin, extras FROM games LEFT JOIN players b ON b.id = black "
      "LEFT JOIN players w ON w.id = white LEFT JOIN events e ON e.id = event WHERE games.id = ?",
      id);
  GameRecord record{.game = game_in(database, rows, id),
                    .black = rows.text(2),
                    .white = rows.text(3),
                    .date = rows.text(4),
                    .event = rows.text(5),
                    .result = rows.is_null(6) ? std::nullopt : parse_outcome(rows.bytes(6)),
                    .wthor_numbers = rows.integer(7)};
  if (!rows.is_null(8)) {
    record.perfect_play = {static_cast<int>(rows.integer(8)), static_cast<int>(rows.integer(9))};
  }
  try {
    if (!rows.is_null(10)) {
      read_extras(nlohmann::json::parse(rows.bytes(10)), record);
    }
  } catch (const nlohmann::json::exception&) {
    database.fail_as_damaged();
  }
  return record;
}

}  // namespace outflank::database
