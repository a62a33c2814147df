#include "tools/study/backup.hpp"

#include <map>

#include "book/database/game_index.hpp"
#include "book/database/names.hpp"
#include "book/database/stored_game.hpp"
#include "book/games/board_text.hpp"
#include "book/games/formats/json_game.hpp"
#include "book/games/move_list.hpp"
#include "book/io/json.hpp"
#include "book/io/text.hpp"
#include "engine/rules/notation.hpp"
#include "protocol/json/parse.hpp"
#include "tools/study/game_json.hpp"
#include "tools/study/kept_work.hpp"

namespace outflank::study {
namespace {

using database::Database;
using database::GameId;

constexpr std::string_view kBackupFormat = "outflank-database";
constexpr int kBackupVersion = 1;

// A game in the usual JSON, with what that lacks under "stored".
Json game_line(GameId id, const GameRecord& record) {
  Json stored = database::extras_of(record);
  stored.erase("comments");
  stored["id"] = id;
  stored["has_result"] = record.result.has_value();
  stored["ends_with_pass"] = !record.game.moves().empty() && record.game.moves().back() == kPass;
  if (record.wthor_numbers != 0) {
    stored["wthor_numbers"] = record.wthor_numbers;
  }
  if (record.perfect_play) {
    stored["perfect_play"] = {record.perfect_play->empties, record.perfect_play->margin};
  }
  Json line = json_game_details(record);
  line["moves"] = transcript(record.game.moves());
  line["stored"] = std::move(stored);
  return line;
}

GameRecord game_in_line(const nlohmann::json& line) {
  GameRecord record = parse_json_game(line.dump());
  const nlohmann::json& stored = line.at("stored");
  database::read_extras(stored, record);
  if (!stored.at("has_result")) {
    record.result.reset();
  }
  if (stored.at("ends_with_pass")) {
    record.game.play(kPass);
  }
  record.wthor_numbers = stored.value("wthor_numbers", std::int64_t{0});
  if (const nlohmann::json* perfect = json::find_member(stored, "perfect_play")) {
    record.perfect_play = {perfect->at(0), perfect->at(1)};
  }
  return record;
}

Json card_line(Database& games, const database::Card& card) {
  const database::Progress& progress = card.progress;
  Json line{{"kind", "card"},
            {"board", board_text({card.position.board, card.position.side})},
            {"game", card.game},
            {"games", games_of_card(games, card.id)},
            {"puzzle", Json::parse(card.puzzle, nullptr, false)},
            {"dropped", card.is_dropped}};
  if (progress.last_try) {
    line["progress"] = {{"stability", progress.stability},
                        {"difficulty", progress.difficulty},
                        {"last_try", *progress.last_try},
                        {"due", progress.due.value_or(0)}};
  }
  return line;
}

class Restorer {
 public:
  Restorer(Database& games, std::map<GameId, GameId> new_ids)
      : games_(games), new_ids_(std::move(new_ids)) {}

  void restore(const nlohmann::json& line) {
    const std::string kind = line.at("kind");
    if (kind == "review") {
      restore_review(line);
    } else if (kind == "card") {
      restore_card(line);
    } else if (kind == "comment") {
      restore_comment(line);
    } else if (kind == "line") {
      const Game game = parse_move_list(line.at("moves").get<std::string>());
      add_line(games_, line.at("colour") == "black" ? Color::kBlack : Color::kWhite,
               transcript(game.moves()));
    } else if (kind == "alias") {
      add_aliases(games_, line.at("name"), {line.at("other").get<std::string>()});
    } else if (kind != "me") {
      throw Error(ErrorCode::kBadFile, "there is no kind of line called " + excerpt(kind));
    } else if (own_name(games_).empty()) {
      set_own_name(games_, line.at("name").get<std::string>());
    }
  }

 private:
  // 0 for a game that was bad and has been reported, or that another program has deleted.
  GameId new_id(const nlohmann::json& old_id) const {
    const auto found = new_ids_.find(old_id.get<GameId>());
    return found == new_ids_.end() || !games_.has_game(found->second) ? 0 : found->second;
  }

  static database::PositionKey position_in(const nlohmann::json& line) {
    return database::Orientation(parse_board(line.at("board").get<std::string>())).key();
  }

  void restore_review(const nlohmann::json& line) {
    if (const GameId game = new_id(line.at("game"))) {
      const review::Review review =
          unpack_review(line.at("review").dump(), load_game(games_, game));
      keep_review(games_, game, {line.at("level"), line.at("searched_sides"), pack_review(review)});
    }
  }

  void restore_card(const nlohmann::json& line) {
    database::Card card{.position = position_in(line), .game = new_id(line.at("game"))};
    if (card.game == 0) {
      return;
    }
    if (!find_position(load_moves(games_, card.game), card.position)) {
      throw Error(ErrorCode::kBadFile, "the card's game does not have its board");
    }
    const Position position{card.position.board, card.position.side};
    card.puzzle = pack_puzzle(unpack_puzzle(line.at("puzzle").dump(), position), position);
    card = load_card(games_, add_card(games_, card));
    card.is_dropped = card.is_dropped || line.at("dropped");
    if (const nlohmann::json* kept = json::find_member(line, "progress")) {
      const std::int64_t last_try = kept->at("last_try");
      if (last_try > card.progress.last_try.value_or(0)) {
        card.progress = {kept->at("stability"), kept->at("difficulty"), last_try,
                         kept->at("due").get<std::int64_t>()};
      }
    }
    update_card(games_, card);
    for (const nlohmann::json& old_id : line.at("games")) {
      if (const GameId game = new_id(old_id)) {
        add_game_to_card(games_, card.id, game);
      }
    }
  }

  void restore_comment(const nlohmann::json& line) {
    const std::string ours = comment_at(games_, position_in(line));
    const std::string theirs = line.at("comment");
    if (ours.find(theirs) == ours.npos) {
      set_comment(games_, position_in(line),
                  theirs.find(ours) != theirs.npos ? theirs : ours + '\n' + theirs);
    }
  }

  Database& games_;
  const std::map<GameId, GameId> new_ids_;
};

// Whatever is wrong with a line becomes an Error that names it.
template <class Read>
auto read_line_at(const std::string& place, ErrorCode code, const Read& read) {
  try {
    return read();
  } catch (const nlohmann::json::exception& error) {
    throw Error(code, json_error_cause(error.what()), place);
  } catch (const Error& error) {
    throw error.place().empty() ? Error(code, error.what(), place) : error;
  }
}

}  // namespace

void write_backup(Database& games, const LineSink& write) {
  const database::Transaction reading(games, database::Transaction::kRead);
  const std::vector<GameId> ids = database::IndexReader(games).all_games().ids();
  bool goes_on = true;
  const auto put = [&](const Json& line) { return goes_on = goes_on && write(json_line(line)); };
  put({{"format", kBackupFormat}, {"version", kBackupVersion}, {"games", ids.size()}});
  for (auto id = ids.begin(); id != ids.end() && goes_on; ++id) {
    put(game_line(*id, load_game(games, *id)));
  }
  for (const GameId id : reviewed_games(games)) {
    const database::KeptReview kept = *find_review(games, id);
    put({{"kind", "review"},
         {"game", id},
         {"level", kept.level},
         {"searched_sides", kept.searched_sides},
         {"review", Json::parse(kept.text, nullptr, false)}});
  }
  for (const database::Card& card : all_cards(games)) {
    put(card_line(games, card));
  }
  for (const database::RepertoireLine& line : repertoire_lines(games)) {
    put({{"kind", "line"}, {"colour", side_name(line.colour)}, {"moves", line.moves}});
  }
  for (const auto& [key, comment] : all_comments(games)) {
    put({{"kind", "comment"}, {"board", board_text({key.board, key.side})}, {"comment", comment}});
  }
  for (const database::Alias& alias : all_aliases(games)) {
    put({{"kind", "alias"}, {"name", alias.name}, {"other", alias.other}});
  }
  put({{"kind", "me"}, {"name", own_name(games)}});
  put({{"kind", "end"}});
}

bool is_backup(ByteInput& bytes) {
  constexpr std::size_t kHeaderReach = 128;
  std::string_view head = bytes.peek(kHeaderReach);
  const auto header = nlohmann::json::parse(take_field(head, '\n'), nullptr, false);
  return header.contains("format") && header.at("format") == std::string(kBackupFormat);
}

BackupReader::BackupReader(ByteInput& bytes) : text_(bytes) {
  const nlohmann::json version = next_line().value().value("version", nlohmann::json());
  if (version != kBackupVersion) {
    throw Error(ErrorCode::kBadFile,
                "this program reads exports of version 1, not " + excerpt(version.dump()), place());
  }
}

std::string BackupReader::place() const {
  return text_.name() + ":" + std::to_string(line_number_);
}

std::optional<nlohmann::json> BackupReader::next_line() {
  std::optional<std::string> line;
  do {
    line_number_ = text_.line_number();
    line = read_line_at(place(), ErrorCode::kBadFile, [this] { return text_.read_line(); });
  } while (line && trim(*line).empty());
  if (!line) {
    return std::nullopt;
  }
  return read_line_at(place(), ErrorCode::kBadGame, [&line] { return json::parse_object(*line); });
}

std::optional<GameRecord> BackupReader::next_game() {
  std::optional<nlohmann::json> line = next_line();
  if (!line || line->contains("kind")) {
    first_work_ = std::move(line);
    return std::nullopt;
  }
  return read_line_at(place(), ErrorCode::kBadGame, [&] {
    GameRecord record = game_in_line(*line);
    old_ids_.push_back(line->at("stored").at("id"));
    return record;
  });
}

void BackupReader::restore_work(Database& games, std::span<const GameId> ids,
                                const std::function<void(const Error&)>& on_error) {
  std::map<GameId, GameId> new_ids;
  for (std::size_t index = 0; index < ids.size(); ++index) {
    new_ids[old_ids_.at(index)] = ids[index];
  }
  database::Transaction writing(games, database::Transaction::kWrite);
  Restorer restorer(games, std::move(new_ids));
  for (bool is_over = false; !is_over;) {
    try {
      const std::optional<nlohmann::json> line =
          first_work_ ? std::exchange(first_work_, std::nullopt) : next_line();
      if (!line) {
        throw Error(ErrorCode::kBadFile, "the export is cut off", place());
      }
      read_line_at(place(), ErrorCode::kBadGame, [&] {
        if (is_over = line->at("kind") == "end"; !is_over) {
          restorer.restore(*line);
        }
      });
    } catch (const Error& error) {
      if (error.place() == games.name()) {
        throw;
      }
      on_error(error);
      is_over = error.code() != ErrorCode::kBadGame;
    }
  }
  writing.commit();
}

}  // namespace outflank::study
