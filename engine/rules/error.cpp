#include "engine/rules/error.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace outflank {
namespace {

std::string with_place(const std::string& place, const std::string& rest) {
  return place.empty() || rest.empty() ? place + rest : place + ": " + rest;
}

}  // namespace

std::string_view code_name(ErrorCode code) {
  // In the order of ErrorCode.
  static constexpr std::array kNames{
      "ambiguous",      "bad_address",   "bad_board",        "bad_book",     "bad_command",
      "bad_engine",     "bad_file",      "bad_game",         "bad_json",     "bad_match",
      "bad_method",     "bad_move",      "bad_opening",      "bad_request",  "bad_token",
      "bad_usage",      "bad_value",     "bad_weights",      "busy",         "disconnected",
      "engine_failed",  "forbidden",     "illegal_move",     "internal",     "io_error",
      "no_games",       "no_move",       "no_token",         "not_found",    "not_over",
      "other_settings", "out_of_memory", "too_large",        "unauthorized", "unknown_command",
      "unknown_key",    "unreachable",   "unsupported_game", "wrong_turn"};
  static_assert(kNames.size() == static_cast<std::size_t>(ErrorCode::kWrongTurn) + 1);
  return kNames[static_cast<std::size_t>(code)];
}

Error::Error(ErrorCode code, const std::string& cause, std::string place)
    : std::runtime_error(with_place(place, cause)), code_(code), place_(std::move(place)) {}

std::string_view Error::cause() const {
  const std::string_view message = what();
  return message.substr(place_.empty() ? 0 : std::min(place_.size() + 2, message.size()));
}

Error Error::within(const std::string& outer_place) const {
  return {code_, std::string(cause()), with_place(outer_place, place_)};
}

}  // namespace outflank
