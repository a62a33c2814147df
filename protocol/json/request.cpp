// Reads and checks a request.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "book/analysis/skill.hpp"
#include "book/analysis/style.hpp"
#include "book/games/board_text.hpp"
#include "book/games/move_list.hpp"
#include "book/io/text.hpp"
#include "engine/rules/notation.hpp"
#include "protocol/json/codec.hpp"
#include "protocol/json/limits.hpp"
#include "protocol/json/parse.hpp"

namespace outflank::json {
namespace {

constexpr int kMaxJsonNesting = 16;

// One member of a request, read as the type that its key calls for.
struct Field {
  std::string_view key;
  const nlohmann::json& value;

  [[noreturn]] void refuse(std::string_view wanted) const {
    const std::string given =
        value.is_structured() ? std::string("an ") + value.type_name() : excerpt_of_scalar();
    throw Error(ErrorCode::kBadValue, fmt::format("{} must be {}, not {}", key, wanted, given));
  }

  std::string excerpt_of_scalar() const { return printable(value.dump(), 40); }

  // 8.0 and 1e6 count: some languages write every number so.
  std::int64_t integer(std::int64_t low, std::int64_t high) const {
    const double size = value.is_number() ? value.get<double>() : std::nan("");
    if (size != std::floor(size) || size < static_cast<double>(low) ||
        size > static_cast<double>(high)) {
      refuse(fmt::format("a whole number from {} to {}", low, high));
    }
    return value.get<std::int64_t>();
  }

  int small_integer(int low, int high) const { return static_cast<int>(integer(low, high)); }

  double seconds() const {
    if (!value.is_number() || value.get<double>() < 0 || value.get<double>() > kMaxSeconds) {
      refuse(fmt::format("from 0 to {} seconds", kMaxSeconds));
    }
    return value.get<double>();
  }

  bool boolean() const {
    if (!value.is_boolean()) {
      refuse("true or false");
    }
    return value.get<bool>();
  }

  const std::string& text() const {
    if (!value.is_string()) {
      refuse("a text");
    }
    return value.get_ref<const std::string&>();
  }

  std::string move_list() const {
    if (value.is_string()) {
      return text();
    }
    if (!value.is_array()) {
      refuse("a text or an array of moves");
    }
    std::string joined;
    for (std::size_t i = 0; i < value.size(); ++i) {
      if (!value[i].is_string() || !parse_move(value[i].get_ref<const std::string&>())) {
        Field{fmt::format("move {} of {}", i + 1, key), value[i]}.refuse("a square or \"pass\"");
      }
      joined += value[i].get_ref<const std::string&>() + ' ';
    }
    return joined;
  }
};

// The position is put together once every key has been read.
struct PartialRequest {
  Message& message;
  Request& request;
  Limits given{};
  Style style{};
  bool cancels_style = false;  // It says "skill": null or "preset": null.
  std::optional<std::string> board{};
  std::optional<std::string> moves{};
  std::optional<std::string> root_moves{};
};

Action read_action(const Field& field) {
  if (field.text() == "stop") {
    return Action::kStop;
  }
  if (field.text() != "analyse" && field.text() != "analyze") {
    field.refuse(R"("analyse" or "stop")");
  }
  return Action::kAnalyse;
}

struct Key {
  std::string_view name;
  bool is_text;  // In a URL, where nothing is quoted.
  void (*read)(PartialRequest&, const Field&);
};

// clang-format off
constexpr std::array<Key, 17> kKeys{{
  {"id", false, [](PartialRequest&, const Field&) {}},
  {"action", true, [](PartialRequest& d, const Field& f) { d.message.action = read_action(f); }},
  {"board", true, [](PartialRequest& d, const Field& f) { d.board = f.text(); }},
  {"moves", true, [](PartialRequest& d, const Field& f) { d.moves = f.move_list(); }},
  {"depth", false, [](PartialRequest& d, const Field& f) { d.given.depth = f.small_integer(1, kMaxDepth); }},
  {"level", false, [](PartialRequest& d, const Field& f) { d.given.level = f.small_integer(1, kMaxDepth); }},
  {"movetime", false, [](PartialRequest& d, const Field& f) { d.request.limits.movetime = f.seconds(); }},
  {"nodes", false, [](PartialRequest& d, const Field& f) {
     d.request.limits.nodes = f.integer(1, kMaxNodes); }},
  {"wld_empties", false, [](PartialRequest& d, const Field& f) {
     d.request.limits.wld_empties = f.small_integer(0, kSquareCount); }},
  {"exact_empties", false, [](PartialRequest& d, const Field& f) {
     d.request.limits.exact_empties = f.small_integer(0, kSquareCount); }},
  {"multipv", false, [](PartialRequest& d, const Field& f) {
     d.request.multipv = f.small_integer(1, kSquareCount); }},
  {"root_moves", true, [](PartialRequest& d, const Field& f) { d.root_moves = f.move_list(); }},
  {"book", false, [](PartialRequest& d, const Field& f) { d.message.query.use_book = f.boolean(); }},
  {"skill", false, [](PartialRequest& d, const Field& f) { d.style.skill = f.small_integer(0, kMaxSkill); }},
  {"preset", true, [](PartialRequest& d, const Field& f) { d.style.preset = f.text(); }},
  {"seed", false, [](PartialRequest& d, const Field& f) {
     d.message.query.seed = f.integer(0, std::numeric_limits<std::int64_t>::max() - 1024); }},
  {"progress", false, [](PartialRequest& d, const Field& f) { d.message.progress = f.boolean(); }},
}};
// clang-format on

const Key& find_key(std::string_view name) {
  if (const auto* found = std::ranges::find(kKeys, name, &Key::name); found != kKeys.end()) {
    return *found;
  }
  std::string known;
  for (const Key& key : kKeys) {
    known.append(" ").append(key.name);
  }
  throw Error(ErrorCode::kUnknownKey, "unknown key " + excerpt(name) + "; known:" + known);
}

// For these, null means none. For the others, it means the default.
bool is_style_key(std::string_view name) {
  return name == "skill" || name == "preset";
}

std::string read_id(const nlohmann::json& object) {
  const auto found = object.find("id");
  if (found == object.end()) {
    return std::string(kNoId);
  }
  if (found->is_structured() || found->dump().size() > kMaxIdBytes) {
    Field{"id", *found}.refuse(fmt::format("a scalar of at most {} bytes", kMaxIdBytes));
  }
  return found->dump();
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

void complete(PartialRequest& partial) {
  if (!partial.board && !partial.moves) {
    throw Error(ErrorCode::kBadRequest, R"(a request needs "board" or "moves" ("" is the start))");
  }
  const Position start = partial.board ? parse_board(*partial.board) : Position{};
  const Position position =
      partial.moves ? parse_move_list(*partial.moves, start).position() : start;
  partial.message.position = position;
  partial.request.board = position.board;
  if (partial.root_moves) {
    partial.request.root_moves = read_root_moves(*partial.root_moves, position);
  }
  // Depth and level say the same thing, so either replaces both defaults.
  const bool sets_depth = partial.given.depth || partial.given.level;
  if (sets_depth) {
    partial.request.limits.depth = partial.given.depth;
    partial.request.limits.level = partial.given.level;
  }
  // Whatever a request says about strength replaces the default skill or preset.
  if (sets_depth || partial.cancels_style || partial.style.skill || !partial.style.preset.empty()) {
    check_style(partial.style);
    partial.message.query.style = partial.style;
  }
}

template <class MakeObject>
Message read_object(const MakeObject& make_object, const Query& defaults) {
  Message message{.query = defaults};
  try {
    const nlohmann::json object = make_object();
    message.id = read_id(object);
    PartialRequest partial{message, message.query.request};
    for (auto member = object.begin(); member != object.end(); ++member) {
      if (const Key& key = find_key(member.key()); !member->is_null()) {
        key.read(partial, {key.name, *member});
      } else if (is_style_key(key.name)) {
        partial.cancels_style = true;
      }
    }
    if (message.action == Action::kAnalyse) {
      complete(partial);
    }
  } catch (const Error& error) {
    message.error = error;
  }
  return message;
}

// Copying or printing a value recurses, so one that is deep enough would overflow the stack.
bool nests_deeper_than(const nlohmann::json& value, int levels) {
  return value.is_structured() &&
         (levels == 0 || std::any_of(value.begin(), value.end(), [levels](const auto& item) {
            return nests_deeper_than(item, levels - 1);
          }));
}

nlohmann::json object_of(const Parameters& parameters) {
  nlohmann::json object = nlohmann::json::object();
  for (const auto& [name, text] : parameters) {
    nlohmann::json value = nlohmann::json::parse(text, nullptr, false);
    const bool is_text = !(value.is_null() && is_style_key(name)) &&
                         (find_key(name).is_text || !(value.is_number() || value.is_boolean()));
    object[name] = is_text ? nlohmann::json(printable(text)) : std::move(value);
  }
  return object;
}

}  // namespace

nlohmann::json parse_object(std::string_view text, Comments comments) {
  nlohmann::json value;
  try {
    value = nlohmann::json::parse(text, nullptr, true, comments == Comments::kAllowed);
  } catch (const nlohmann::json::exception& failure) {
    const std::string_view reason = first_word_and_rest(failure.what()).second;  // After its tag.
    throw Error(ErrorCode::kBadJson, "not JSON: " + printable(reason, 200));
  }
  if (!value.is_object()) {
    throw Error(ErrorCode::kBadJson,
                std::string("expected a JSON object, found ") + value.type_name());
  }
  if (nests_deeper_than(value, kMaxJsonNesting)) {
    throw Error(ErrorCode::kBadJson, fmt::format("JSON is nested over {} deep", kMaxJsonNesting));
  }
  return value;
}

Message read_message(std::string_view text, const Query& defaults) {
  return read_object([text] { return parse_object(text); }, defaults);
}

Message read_message(const Parameters& parameters, const Query& defaults) {
  return read_object([&parameters] { return object_of(parameters); }, defaults);
}

}  // namespace outflank::json
