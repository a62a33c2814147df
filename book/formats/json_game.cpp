#include "book/formats/json_game.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "book/board_text.hpp"
#include "book/io/text.hpp"
#include "book/move_list.hpp"
#include "engine/error.hpp"
#include "engine/notation.hpp"

namespace outflank {
namespace json_game {
namespace {

using Json = nlohmann::json;

// In the order of Ending.
constexpr std::array<std::string_view, 4> kEndings{"normal", "resigned", "timeout", "agreed"};

const Json* member(const Json& object, const char* key) {
  const auto found = object.find(key);
  return found == object.end() || found->is_null() ? nullptr : &*found;
}

std::string text_of(const Json& object, const char* key) {
  const Json* const value = member(object, key);
  if (value != nullptr && value->is_number()) {
    return decimal_text(value->get<double>());
  }
  return value != nullptr && value->is_string() ? value->get<std::string>() : "";
}

// Text, or a list of moves, each of them text or an object that holds it.
void play_moves(Game& game, const Json& moves) {
  std::string text = moves.is_string() ? moves.get<std::string>() : "";
  if (!moves.is_string() && !moves.is_array()) {
    throw InputError("bad_game", "the moves must be text or a list");
  }
  for (std::size_t index = 0; moves.is_array() && index < moves.size(); ++index) {
    const Json& entry = moves[index];
    if (!entry.is_string() && !entry.is_object()) {
      throw InputError("bad_move",
                       "entry " + std::to_string(index + 1) + " of the moves is not text");
    }
    const std::string move =
        entry.is_string() ? entry.get<std::string>() : text_of(entry, "m") + text_of(entry, "move");
    text += (move == "-" ? "pass" : move) + ' ';
  }
  play_move_list(game, scan_move_list(text));
}

// The last entry of an Othello Quest game says how it ended for the side to move: "LOSE:RESIGN".
std::optional<Outcome> quest_result(const Json& moves, const Position& last) {
  const std::string status = moves.is_array() && !moves.empty() ? text_of(moves.back(), "s") : "";
  if (last.board.is_over() || !(status.starts_with("LOSE:") || status.starts_with("WIN:"))) {
    return std::nullopt;
  }
  return Outcome{last.for_black(status.starts_with("WIN:") ? 1.0 : -1.0),
                 status.ends_with("RESIGN") ? Ending::kResigned : Ending::kTimeout, true};
}

GameRecord read_quest_game(const Json& object, const Json& position) {
  const std::string type = lower_case(trim(text_of(object, "gtype")));
  if (!type.empty() && (!type.starts_with("reversi") || type.find("anti") != type.npos)) {
    throw InputError("unsupported_game", "the game is " + excerpt(type) + ", not Othello");
  }
  if (const std::string size = text_of(position, "size"); !size.empty()) {
    check_board_size(size);
  }
  GameRecord record{.date = text_of(object, "created")};
  if (const Json* players = member(object, "players");
      players != nullptr && players->is_array() && players->size() == 2) {
    record.black = text_of(players->front(), "name");
    record.white = text_of(players->back(), "name");
    record.black_rating = text_of(players->front(), "oldR");
    record.white_rating = text_of(players->back(), "oldR");
  }
  if (const Json* start = member(position, "startPos"); start != nullptr && start->is_string()) {
    record.game = parse_moves_or_board(start->get<std::string>());
  } else if (start != nullptr) {
    play_moves(record.game, *start);
  }
  const Json* const moves = member(position, "moves");
  if (moves == nullptr) {
    throw InputError("bad_game", "the JSON game's \"position\" has no \"moves\"");
  }
  play_moves(record.game, *moves);
  record.result = quest_result(*moves, record.game.position());
  return record;
}

std::optional<Outcome> read_result(const Json& object) {
  std::optional<Outcome> result = parse_outcome(text_of(object, "result"));
  if (const std::string winner = text_of(object, "winner");
      !result && (winner == "black" || winner == "white")) {
    result = Outcome{.margin = winner == "black" ? 1.0 : -1.0, .winner_only = true};
  }
  if (const auto ending = std::ranges::find(kEndings, text_of(object, "ending"));
      result && ending != kEndings.end()) {
    result->ending = static_cast<Ending>(ending - kEndings.begin());
  }
  return result;
}

GameRecord read_object(const Json& object) {
  if (const Json* position = member(object, "position");
      position != nullptr && position->is_object()) {
    return read_quest_game(object, *position);
  }
  const std::string board = text_of(object, "board");
  const Json* const moves = member(object, "moves");
  if (board.empty() && moves == nullptr) {
    throw InputError("bad_game", text_of(object, "format") == "outflank-book"
                                     ? "this is a book; `outflank book export` lists its lines"
                                     : R"(a JSON game needs "moves", "board" or "position")");
  }
  if (const std::string version = text_of(object, "version"); !version.empty() && version != "1") {
    throw InputError("bad_game",
                     "this program reads JSON games of version 1, not " + excerpt(version));
  }
  GameRecord record{.game = board.empty() ? Game() : Game(parse_board(board)),
                    .black = text_of(object, "black"),
                    .white = text_of(object, "white"),
                    .date = text_of(object, "date"),
                    .event = text_of(object, "event"),
                    .black_rating = text_of(object, "black_rating"),
                    .white_rating = text_of(object, "white_rating"),
                    .result = read_result(object)};
  if (moves != nullptr) {
    play_moves(record.game, *moves);
  }
  return record;
}

}  // namespace
}  // namespace json_game

GameRecord parse_json_game(std::string_view text) {
  nlohmann::json value;
  try {
    value = nlohmann::json::parse(text);
  } catch (const nlohmann::json::exception& error) {
    throw InputError("bad_game", "broken JSON: " + json_error_cause(error.what()));
  }
  if (value.is_object()) {
    return json_game::read_object(value);
  }
  GameRecord record;
  json_game::play_moves(record.game, value);
  return record;
}

std::string json_game_details(const GameRecord& record) {
  std::string json = R"("version": 1, "black": )" + json_quoted(record.black) +
                     ", \"white\": " + json_quoted(record.white) +
                     ", \"date\": " + json_quoted(record.date) +
                     ", \"event\": " + json_quoted(record.event) +
                     ", \"black_rating\": " + json_quoted(record.black_rating) +
                     ", \"white_rating\": " + json_quoted(record.white_rating);
  if (const std::optional<Outcome> outcome = record.outcome()) {
    const char* winner = outcome->margin > 0 ? "black" : outcome->margin < 0 ? "white" : "draw";
    json += ", \"result\": " + (outcome->winner_only ? "null" : decimal_text(outcome->margin)) +
            ", \"winner\": " + json_quoted(winner) + ", \"ending\": " +
            json_quoted(json_game::kEndings[static_cast<std::size_t>(outcome->ending)]);
  } else {
    json += R"(, "result": null, "winner": null, "ending": null)";
  }
  return json + ", \"finished\": " + (record.game.position().board.is_over() ? "true" : "false") +
         ", \"board\": \"" + board_text(record.game.start()) + '"';
}

std::string write_json_game(const GameRecord& record) {
  return '{' + json_game_details(record) + ", \"moves\": \"" + transcript(record.game.moves()) +
         "\"}";
}

}  // namespace outflank
