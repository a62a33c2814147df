// Analysis requests and replies as JSON, for JSON lines, HTTP and the --json of commands.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "book/analysis/query.hpp"
#include "engine/result.hpp"
#include "engine/rules/error.hpp"

namespace outflank::json {

inline constexpr std::string_view kNoId = "null";

enum class Action : std::uint8_t { kAnalyse, kStop };

struct Message {
  std::string id{kNoId};         // As JSON text.
  std::optional<Error> error{};  // If it is set, only the id counts.
  Action action = Action::kAnalyse;
  Position position{};
  Query query{};
  bool progress = false;
};

// Keys and their values, as a URL gives them.
using Parameters = std::vector<std::pair<std::string, std::string>>;

// What a request leaves out is taken from `defaults`.
Message read_message(std::string_view text, const Query& defaults);
Message read_message(const Parameters& parameters, const Query& defaults);

// What only some replies have.
struct Extras {
  bool is_final = true;  // False for a report of progress.
  bool with_board = false;
  std::vector<ClassicTerm> terms{};
};

// Each is one line, without its end.
std::string reply(std::string_view id, const Position& position, const Result& result,
                  const Extras& extras = {});
std::string error_reply(std::string_view id, const Error& error);

}  // namespace outflank::json
