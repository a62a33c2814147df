// Reads and checks a request.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "book/games/board_text.hpp"
#include "book/games/move_list.hpp"
#include "book/io/text.hpp"
#include "engine/rules/notation.hpp"
#include "protocol/json/codec.hpp"
#include "protocol/json/limits.hpp"
#include "protocol/json/parse.hpp"
#include "protocol/json/search_options.hpp"

namespace outflank::json {
namespace {

// The keys that take more than one JSON type, and so are no rows of a table of settings.
constexpr auto kMixedKeys =
    std::to_array<std::string_view>({"id", "moves", "root_moves", "window"});

// Null if the key is missing, or if its value is null.
const nlohmann::json* member(const nlohmann::json& object, const char* key) {
  const auto found = object.find(key);
  return found == object.end() || found->is_null() ? nullptr : &*found;
}

std::string read_id(const nlohmann::json& object) {
  const nlohmann::json* id = member(object, "id");
  if (id != nullptr && (id->is_structured() || id->dump().size() > kMaxIdBytes)) {
    refuse("id", *id, fmt::format("a scalar of at most {} bytes", kMaxIdBytes));
  }
  return id == nullptr ? std::string(kNoId) : id->dump();
}

std::optional<std::string> read_move_list(const nlohmann::json& object, const char* key) {
  const nlohmann::json* list = member(object, key);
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

void read_request(const nlohmann::json& object, Message& message) {
  message.id = read_id(object);
  Query& query = message.query;
  // Whatever a request says about strength replaces the default skill or preset, even a null one.
  if (member(object, "depth") != nullptr || member(object, "level") != nullptr ||
      member(object, "window") != nullptr || object.contains("skill") ||
      object.contains("preset")) {
    query.style = {};
  }
  std::string action = "analyse";
  std::optional<std::string> board;
  std::vector<Setting> table = query_settings(query, 0);
  table.insert(table.end(), {{"action", &action},
                             {"board", &board},
                             {"book", &query.use_book},
                             {"progress", &message.progress}});
  store_members(object, table, kMixedKeys);
  check_style(query.style);
  if (const nlohmann::json* window = member(object, "window")) {
    if (query.style.skill || !query.style.preset.empty()) {
      throw Error(ErrorCode::kBadValue,
                  "a window asks for a proof, which no skill or preset gives");
    }
    query.request.limits.window = read_window(*window);
  }
  if (action == "stop") {
    message.action = Action::kStop;
    return;
  }
  if (action != "analyse" && action != "analyze") {
    refuse("action", action, R"("analyse" or "stop")");
  }

  const std::optional<std::string> moves = read_move_list(object, "moves");
  if (!board && !moves) {
    throw Error(ErrorCode::kBadRequest, R"(a request needs "board" or "moves" ("" is the start))");
  }
  const Position start = board ? parse_board(*board) : Position{};
  message.position = moves ? parse_move_list(*moves, start).position() : start;
  query.request.board = message.position.board;
  if (const std::optional<std::string> root_moves = read_move_list(object, "root_moves")) {
    query.request.root_moves = read_root_moves(*root_moves, message.position);
  }
}

template <class MakeObject>
Message read_object(const MakeObject& make_object, const Query& defaults) {
  Message message{.query = defaults};
  try {
    read_request(make_object(), message);
  } catch (const Error& error) {
    message.error = error;
  }
  return message;
}

// A URL quotes nothing, so a value is a number, true, false or null only where one may stand.
nlohmann::json object_of(const Parameters& parameters) {
  nlohmann::json object = nlohmann::json::object();
  for (const auto& [name, text] : parameters) {
    nlohmann::json value = nlohmann::json::parse(text, nullptr, false);
    const bool takes_text = name == "board" || name.ends_with("moves");
    const bool is_literal = value.is_number() || value.is_boolean() ||
                            (value.is_null() && (name == "skill" || name == "preset"));
    object[name] = is_literal && !takes_text ? std::move(value) : nlohmann::json(printable(text));
  }
  return object;
}

}  // namespace

Message read_message(std::string_view text, const Query& defaults) {
  return read_object([text] { return parse_object(text); }, defaults);
}

Message read_message(const Parameters& parameters, const Query& defaults) {
  return read_object([&parameters] { return object_of(parameters); }, defaults);
}

}  // namespace outflank::json
