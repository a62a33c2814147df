#include "book/games/formats/json_game.hpp"

#include <algorithm>

#include "book/games/board_text.hpp"
#include "book/games/formats/details.hpp"
#include "book/games/move_list.hpp"
#include "book/io/json.hpp"
#include "book/io/text.hpp"
#include "engine/rules/error.hpp"
#include "engine/rules/notation.hpp"

namespace outflank {
namespace json_game {
namespace {

// Not Json, which takes quadratic time to read an object of many members.
using Value = nlohmann::json;

// Keys are read in any case. A member that is missing is null.
const Value& member(const Value& object, std::string_view key) {
  static const Value kMissing;
  const std::string wanted = bare_key(key);
  for (auto item = object.begin(); object.is_object() && item != object.end(); ++item) {
    if (!item->is_null() && bare_key(item.key()) == wanted) {
      return *item;
    }
  }
  return kMissing;
}

std::string as_text(const Value& value) {
  return value.is_number()   ? margin_text(value.get<double>())
         : value.is_string() ? value.get<std::string>()
                             : "";
}

std::string text_of(const Value& object, std::string_view key) {
  return as_text(member(object, key));
}

// A board may be a list of rows or of cells.
std::string joined_cells(const Value& value) {
  if (value.is_number()) {
    throw board_of_numbers();
  }
  std::string text = as_text(value);
  for (std::size_t index = 0; value.is_array() && index < value.size(); ++index) {
    text += joined_cells(value[index]);
  }
  return text;
}

// Text, or a list of moves, each of them text or an object that holds it.
void play_moves(Game& game, const Value& moves) {
  std::string text = moves.is_string() ? moves.get<std::string>() : "";
  if (!moves.is_string() && !moves.is_array()) {
    throw Error(ErrorCode::kBadGame, "the moves must be text or a list");
  }
  for (std::size_t index = 0; moves.is_array() && index < moves.size(); ++index) {
    const Value& entry = moves[index];
    if (!entry.is_string() && !entry.is_object()) {
      throw Error(ErrorCode::kBadMove,
                  "entry " + std::to_string(index + 1) + " of the moves is not text");
    }
    const std::string move =
        entry.is_string() ? as_text(entry) : text_of(entry, "m") + text_of(entry, "move");
    text += (move == "-" ? "pass" : move) + ' ';
  }
  play_move_list(game, scan_move_list(text));
}

// The last entry of an Othello Quest game says how it ended for the side to move: "LOSE:RESIGN".
std::optional<Outcome> quest_result(const Value& moves, const Position& last) {
  const std::string status = moves.is_array() && !moves.empty() ? text_of(moves.back(), "s") : "";
  if (last.board.is_over() || !(status.starts_with("LOSE:") || status.starts_with("WIN:"))) {
    return std::nullopt;
  }
  return Outcome{last.for_black(status.starts_with("WIN:") ? 1.0 : -1.0),
                 status.ends_with("RESIGN") ? Ending::kResigned : Ending::kTimeout, true};
}

GameRecord read_quest_game(const Value& object, const Value& position) {
  const std::string type = lower_case(trim(text_of(object, "gtype")));
  if (!type.empty() && (!type.starts_with("reversi") || type.find("anti") != type.npos)) {
    throw Error(ErrorCode::kUnsupportedGame, "the game is " + excerpt(type) + ", not Othello");
  }
  if (const std::string size = text_of(position, "size"); !size.empty()) {
    check_board_size(size);
  }
  GameRecord record{.date = text_of(object, "created")};
  if (const Value& players = member(object, "players"); players.is_array() && players.size() == 2) {
    record.black = text_of(players.front(), "name");
    record.white = text_of(players.back(), "name");
    record.black_rating = text_of(players.front(), "oldR");
    record.white_rating = text_of(players.back(), "oldR");
  }
  if (const Value& start = member(position, "startPos"); start.is_string()) {
    record.game = parse_moves_or_board(as_text(start));
  } else if (!start.is_null()) {
    play_moves(record.game, start);
  }
  const Value& moves = member(position, "moves");
  if (moves.is_null()) {
    throw Error(ErrorCode::kBadGame, "the JSON game's \"position\" has no \"moves\"");
  }
  play_moves(record.game, moves);
  record.result = quest_result(moves, record.game.position());
  return record;
}

// In Egaroucid's boards a1 is bit 63 and h8 is bit 0.
Position egaroucid_position(const Value& entry) {
  const auto discs = [&entry](std::string_view key) {
    const Value& bits = member(entry, key);
    if (!bits.is_number_unsigned()) {
      throw Error(ErrorCode::kBadBoard,
                  "an entry of the game needs a whole number in " + excerpt(key));
    }
    Bitboard squares = 0;
    for (const Move from_h8 : Squares(bits.get<std::uint64_t>())) {
      squares |= bit(kSquareCount - 1 - from_h8);
    }
    return squares;
  };
  const Bitboard mover = discs("board_player");
  const Bitboard waiter = discs("board_opponent");
  const std::string player = text_of(entry, "player");
  if ((mover & waiter) != 0 || (player != "0" && player != "1")) {
    throw Error(ErrorCode::kBadBoard, "an entry of the game has discs that overlap, or no player");
  }
  return player == "0" ? Position::from_discs(mover, waiter, Color::kBlack)
                       : Position::from_discs(waiter, mover, Color::kWhite);
}

// Its keys count the discs. Each entry has a board, and in "policy" the move that led there.
std::optional<Game> read_egaroucid_moves(const Value& object) {
  std::optional<Game> game;
  for (int discs = 0; discs <= kSquareCount; ++discs) {
    const auto entry = object.find(std::to_string(discs));
    if (entry == object.end() || member(*entry, "board_player").is_null()) {
      continue;
    }
    const Position stored = egaroucid_position(*entry);
    if (!game) {
      game.emplace(stored);
      continue;
    }
    const double policy = parse_decimal(text_of(*entry, "policy")).value_or(-1);
    if (policy >= 0 && policy < kSquareCount) {
      game->play_after_forced_pass(kSquareCount - 1 - static_cast<int>(policy));
    }
    for (const Color colour : {Color::kBlack, Color::kWhite}) {
      if (game->position().discs(colour) != stored.discs(colour)) {
        throw Error(ErrorCode::kBadGame, "the board of entry \"" + std::to_string(discs) +
                                             "\" does not follow from the moves before it");
      }
    }
  }
  return game;
}

void read_comments(GameRecord& record, const Value& comments) {
  for (auto item = comments.begin(); comments.is_object() && item != comments.end(); ++item) {
    const double moves_before = parse_decimal(item.key()).value_or(0);
    record.add_comment(static_cast<int>(std::clamp<double>(moves_before, 0, kSquareCount)),
                       as_text(*item));
  }
}

GameRecord read_object(const Value& object) {
  if (const Value& position = member(object, "position"); position.is_object()) {
    return read_quest_game(object, position);
  }
  Details details;
  const Value* moves = nullptr;
  for (auto item = object.begin(); item != object.end(); ++item) {
    const std::optional<Detail> detail = item->is_null() ? std::nullopt : detail_named(item.key());
    if (detail == Detail::kMoves) {
      moves = moves == nullptr || moves->is_number() || item.key() == "moves" ? &*item : moves;
    } else if (detail && details[*detail].empty()) {
      details[*detail] = detail == Detail::kBoard ? joined_cells(*item)
                         : item->is_object()      ? text_of(*item, "name")
                                                  : as_text(*item);
    }
  }
  GameRecord record = record_with(details);
  const std::string& board = details[Detail::kBoard];
  if (board.empty() && moves == nullptr) {
    const std::optional<Game> game = read_egaroucid_moves(object);
    if (!game) {
      throw Error(ErrorCode::kBadGame,
                  text_of(object, "format") == "outflank-book"
                      ? "this is a book; `outflank book export` lists its lines"
                      : R"(a JSON game needs "moves", "board" or "position")");
    }
    record.game = *game;
    return record;
  }
  if (const std::string version = text_of(object, "version"); !version.empty() && version != "1") {
    throw Error(ErrorCode::kBadGame,
                "this program reads JSON games of version 1, not " + excerpt(version));
  }
  record.game = board.empty() ? Game() : Game(parse_board(board));
  if (moves != nullptr) {
    play_moves(record.game, *moves);
  }
  read_comments(record, member(object, "comments"));
  return record;
}

}  // namespace
}  // namespace json_game

GameRecord parse_json_game(std::string_view text) {
  nlohmann::json value;
  try {
    value = nlohmann::json::parse(text);
  } catch (const nlohmann::json::exception& error) {
    throw Error(ErrorCode::kBadGame, "broken JSON: " + json_error_cause(error.what()));
  }
  if (value.is_object()) {
    return json_game::read_object(value);
  }
  GameRecord record;
  json_game::play_moves(record.game, value);
  return record;
}

Json json_game_details(const GameRecord& record) {
  constexpr int kMarginDecimals = 6;
  Json json;
  json["version"] = 1;
  json["black"] = record.black;
  json["white"] = record.white;
  json["date"] = record.date;
  json["event"] = record.event;
  json["black_rating"] = record.black_rating;
  json["white_rating"] = record.white_rating;
  for (const char* key : {"result", "winner", "ending"}) {
    json[key] = nullptr;
  }
  if (const std::optional<Outcome> outcome = record.outcome()) {
    json["result"] = outcome->winner_only ? Json() : json_number(outcome->margin, kMarginDecimals);
    json["winner"] = outcome->margin > 0 ? "black" : outcome->margin < 0 ? "white" : "draw";
    json["ending"] = ending_name(outcome->ending);
  }
  if (record.komi != 0) {
    json["komi"] = json_number(record.komi, kMarginDecimals);
  }
  for (const auto& [moves_before, comment] : record.comments) {
    if (moves_before < record.game.next_move_number()) {  // The game may have been cut short.
      json["comments"][std::to_string(moves_before)] = comment;
    }
  }
  json["finished"] = record.game.position().board.is_over();
  json["board"] = board_text(record.game.start());
  return json;
}

std::string write_json_game(const GameRecord& record) {
  Json json = json_game_details(record);
  json["moves"] = transcript(record.game.moves());
  return json_line(json);
}

}  // namespace outflank
