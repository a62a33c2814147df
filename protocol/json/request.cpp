// Reads and checks a request.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "book/analysis/openings.hpp"
#include "book/games/board_text.hpp"
#include "book/games/game_reader.hpp"
#include "book/games/move_list.hpp"
#include "book/io/text.hpp"
#include "engine/rules/notation.hpp"
#include "protocol/json/codec.hpp"
#include "protocol/json/flipsight.hpp"
#include "protocol/json/limits.hpp"
#include "protocol/json/parse.hpp"
#include "protocol/json/search_options.hpp"

namespace outflank::json {
namespace {

// The keys that take more than one JSON type, and so are no rows of a table of settings.
constexpr auto kMixedKeys =
    std::to_array<std::string_view>({"id", "moves", "root_moves", "window", "clock"});

// In the order of Action.
constexpr auto kActionNames =
    std::to_array<std::string_view>({"analyse", "position", "game", "review", "sparring", "stop"});

std::string read_id(const nlohmann::json& object) {
  const nlohmann::json* id = find_member(object, "id");
  if (id != nullptr && (id->is_structured() || id->dump().size() > kMaxIdBytes)) {
    refuse("id", *id, fmt::format("a scalar of at most {} bytes", kMaxIdBytes));
  }
  return id == nullptr ? std::string(kNoId) : id->dump();
}

std::optional<std::string> read_move_list(const nlohmann::json& object, const char* key) {
  const nlohmann::json* list = find_member(object, key);
  if (list == nullptr || list->is_string()) {
    return list == nullptr ? std::nullopt : std::optional(typed_text(*list));
  }
  if (!list->is_array()) {
    refuse(key, *list, "a text or an array of moves");
  }
  std::string joined;
  for (int number = 1; const nlohmann::json& move : *list) {
    if (!move.is_string() || !parse_move(typed_text(move))) {
      refuse(fmt::format("move {} of {}", number, key), move, R"(a square or "pass")");
    }
    joined += typed_text(move) + ' ';
    ++number;
  }
  return joined;
}

Bitboard read_root_moves(const std::string& text, const Position& position) {
  const ScannedMoves list = scan_move_list(text);
  if (list.moves.empty() || !list.unread.empty()) {
    throw Error(ErrorCode::kBadValue, "root_moves must be one or more moves, not " + excerpt(text));
  }
  Bitboard squares = 0;
  for (const Move move : list.moves) {
    if (!position.board.is_legal(move)) {
      throw Error(
          ErrorCode::kIllegalMove,
          fmt::format(
              "root_moves: {} is not legal for {}; legal: {}", move_name(move),
              color_name(position.side),
              position.board.must_pass() ? "pass" : square_names(position.board.legal_moves())));
    }
    squares |= move == kPass ? kAllSquares : bit(move);
  }
  return squares;
}

// A score is a whole number, so a bound such as a komi of 0.5 can be rounded outwards.
ScoreWindow read_window(const nlohmann::json& pair) {
  if (!pair.is_array() || pair.size() != 2 || !pair[0].is_number() || !pair[1].is_number() ||
      pair[0] >= pair[1]) {
    throw Error(ErrorCode::kBadValue,
                "window must be two scores, the lower first, such as [-2, 4]");
  }
  constexpr double kFar = 2 * kMaxDiscs;
  return {static_cast<int>(std::clamp(std::floor(pair[0].get<double>()), -kFar, kFar - 1)),
          static_cast<int>(std::clamp(std::ceil(pair[1].get<double>()), 1 - kFar, kFar))};
}

Clock read_clock(const nlohmann::json& object) {
  if (!object.is_object() || find_member(object, "remaining") == nullptr) {
    throw Error(ErrorCode::kBadValue,
                R"(clock must be an object such as {"remaining": 60, "increment": 0.5})");
  }
  Clock clock;
  try {
    store_members(object,
                  {{.name = "remaining", .target = &clock.remaining, .low = 0, .high = kMaxSeconds},
                   {.name = "increment", .target = &clock.increment, .low = 0, .high = kMaxSeconds},
                   {.name = "moves_to_go", .target = &clock.moves_to_go, .low = 0, .high = 1000}});
  } catch (const Error& error) {
    throw error.within("clock");
  }
  return clock;
}

Action read_action(const std::string& name) {
  const auto place =
      std::ranges::find(kActionNames, name == "analyze" ? "analyse" : name) - kActionNames.begin();
  if (place == std::ssize(kActionNames)) {
    refuse("action", name, R"("analyse", "position", "game", "review", "sparring" or "stop")");
  }
  return static_cast<Action>(place);
}

// The keys that give the position.
struct Place {
  std::optional<std::string> board;
  std::optional<std::string> moves;
  std::optional<std::string> game;
  std::optional<int> game_number;
};

GameRecord read_one_game(const std::string& text) {
  GameReader reader("", text);
  GameRecord record = reader.next().value_or(GameRecord{});
  if (reader.next()) {
    throw Error(ErrorCode::kTooLarge, "game holds several games; choose one with game_number");
  }
  return record;
}

// The other games are only counted, so they may be bad.
void read_numbered_game(const std::string& text, int number, Message& message) {
  GameReader reader("", text);
  for (message.games = 0;; ++message.games) {
    const bool is_wanted = message.games + 1 == number;
    try {
      std::optional<GameRecord> record = reader.next();
      if (!record) {
        break;
      }
      if (is_wanted) {
        message.record = std::move(*record);
      }
    } catch (const Error&) {
      if (is_wanted) {
        throw;
      }
    }
  }
  if (message.games < number) {
    throw Error(ErrorCode::kBadValue,
                fmt::format("game_number is {}, but the last game is {}", number, message.games));
  }
}

GameRecord read_moves(const Place& place, const Book* book) {
  if (!place.board && !place.moves) {
    throw Error(ErrorCode::kBadRequest,
                R"(a request needs "board", "moves" ("" is the start) or "game")");
  }
  if (!place.board) {
    return {.game = parse_moves_or_board(spell_out_opening(*place.moves, book))};
  }
  const std::string opening = spell_out_opening(*place.board, book);
  if (opening != *place.board) {
    return {.game = parse_move_list(opening + ' ' + place.moves.value_or(""))};
  }
  return {.game = parse_move_list(place.moves.value_or(""), parse_board(*place.board))};
}

void read_place(const Place& place, const Book* book, Message& message) {
  if (place.game && (place.board || place.moves)) {
    throw Error(ErrorCode::kBadRequest, R"(a request with "game" takes no "board" or "moves")");
  }
  if (place.game_number && !place.game) {
    throw Error(ErrorCode::kBadRequest, R"("game_number" needs "game")");
  }
  if (!place.game) {
    message.record = read_moves(place, book);
  } else if (place.game_number) {
    read_numbered_game(spell_out_opening(*place.game, book), *place.game_number, message);
  } else {
    message.record = read_one_game(spell_out_opening(*place.game, book));
  }
}

// A review compares moves by searches of its own.
void prepare_review(Request& request) {
  if (request.limits.window || request.limits.clock || request.limits.depth == 0 ||
      request.root_moves != kAllSquares) {
    throw Error(ErrorCode::kBadValue, "a review takes no window, clock, root_moves or depth 0");
  }
  request.multipv = 1;
}

void read_own_request(const nlohmann::json& object, const Book* book, Message& message) {
  Query& query = message.query;
  std::string action(kActionNames[static_cast<std::size_t>(message.action)]);
  Place place;
  std::vector<Setting> table = query_settings(query, 0);
  table.insert(
      table.end(),
      {{"action", &action},
       {"board", &place.board},
       {"game", &place.game},
       {.name = "game_number", .target = &place.game_number, .low = 1, .high = kMaxLineBytes},
       {.name = "skip", .target = &message.given_moves, .low = 0, .high = kSquareCount},
       {"book", &query.use_book},
       {"progress", &message.progress}});
  store_members(object, table, kMixedKeys);
  check_style(query.style);
  message.action = read_action(action);
  if (message.action == Action::kStop || message.action == Action::kSparring) {
    return;
  }

  place.moves = read_move_list(object, "moves");
  read_place(place, book, message);
  if (const std::optional<std::string> root_moves = read_move_list(object, "root_moves")) {
    query.request.root_moves = read_root_moves(*root_moves, message.position());
  }
  if (const nlohmann::json* clock = find_member(object, "clock")) {
    query.request.limits.clock = read_clock(*clock);
  }
  if (const nlohmann::json* window = find_member(object, "window")) {
    if (query.style.skill || !query.style.preset.empty()) {
      throw Error(ErrorCode::kBadValue,
                  "a window asks for a proof, which no skill or preset gives");
    }
    query.request.limits.window = read_window(*window);
  }
}

void read_request(const nlohmann::json& object, const Book* book, Message& message) {
  message.id = read_id(object);
  // Whatever a request says about strength replaces the default skill or preset, even a null one.
  if (find_member(object, "depth") != nullptr || find_member(object, "level") != nullptr ||
      find_member(object, "window") != nullptr || object.contains("skill") ||
      object.contains("preset")) {
    message.query.style = {};
  }
  if (is_flipsight_request(object)) {
    read_flipsight_request(object, message);
  } else {
    read_own_request(object, book, message);
  }
  Request& request = message.query.request;
  request.board = message.position().board;
  // A clock's budget counts on the table to remember a game that has been solved.
  request.keep_table = request.limits.clock.has_value();
  if (message.action == Action::kReview) {
    prepare_review(request);
  }
}

template <class MakeObject>
Message read_object(const MakeObject& make_object, const Defaults& defaults) {
  Message message{
      .action = defaults.action, .query = defaults.query, .progress = defaults.progress};
  try {
    read_request(make_object(), defaults.book.get(), message);
  } catch (const Error& error) {
    message.error = error;
  }
  return message;
}

Batch read_batch(const nlohmann::json& list, Action usual_action) {
  if (!list.is_array()) {
    throw Error(ErrorCode::kBadJson,
                std::string("expected a JSON object or list, found ") + list.type_name());
  }
  const auto is_review = [usual_action](const nlohmann::json& item) {
    const nlohmann::json* action = find_member(item, "action");
    return action == nullptr ? usual_action == Action::kReview : *action == "review";
  };
  if (list.size() > kMaxBatchRequests ||
      std::cmp_greater(std::count_if(list.begin(), list.end(), is_review), kMaxBatchReviews)) {
    throw Error(ErrorCode::kTooLarge,
                fmt::format("a list holds at most {} requests, and at most {} reviews",
                            kMaxBatchRequests, kMaxBatchReviews));
  }
  Batch batch;
  for (const nlohmann::json& item : list) {
    const nlohmann::json* id = find_member(item, "id");
    batch.items.push_back({id == nullptr ? std::string(kNoId) : id->dump(), item.dump()});
  }
  return batch;
}

// A URL quotes nothing, so a value is read as JSON only where that may stand.
nlohmann::json value_of_parameter(const std::string& name, const std::string& text) {
  if (name == "window" || name == "clock") {
    const bool lacks_brackets = name == "window" && !text.starts_with('[');
    try {
      return parse_value(lacks_brackets ? '[' + text + ']' : text);
    } catch (const Error&) {
      return printable(text);  // Its reader says what it should be.
    }
  }
  if (name == "game") {
    return text;  // Its lines have to stay lines.
  }
  nlohmann::json value = nlohmann::json::parse(text, nullptr, false);
  const bool takes_text = name == "board" || name.ends_with("moves");
  const bool is_literal = value.is_number() || value.is_boolean() ||
                          (value.is_null() && (name == "skill" || name == "preset"));
  return is_literal && !takes_text ? value : nlohmann::json(printable(text));
}

nlohmann::json object_of(const Parameters& parameters) {
  nlohmann::json object = nlohmann::json::object();
  for (const auto& [name, text] : parameters) {
    object[name] = value_of_parameter(name, text);
  }
  return object;
}

}  // namespace

Input read_input(std::string_view text, const Defaults& defaults) {
  try {
    if (text.size() > kMaxLineBytes) {
      throw Error(ErrorCode::kTooLarge,
                  fmt::format("the request is longer than {} bytes", kMaxLineBytes));
    }
    if (const std::size_t first = text.find_first_of("[{");
        first != std::string_view::npos && text[first] == '[') {
      return read_batch(parse_value(text), defaults.action);
    }
  } catch (const Error& error) {
    return Message{.error = error};
  }
  return read_message(text, defaults);
}

Message read_message(std::string_view text, const Defaults& defaults) {
  return read_object([text] { return parse_object(text); }, defaults);
}

Message read_message(const Batch::Item& item, Defaults defaults) {
  defaults.progress = false;
  return read_message(item.text, defaults);
}

Message read_message(const Parameters& parameters, const Defaults& defaults) {
  return read_object([&parameters] { return object_of(parameters); }, defaults);
}

}  // namespace outflank::json
