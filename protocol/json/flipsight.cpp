#include "protocol/json/flipsight.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "book/io/text.hpp"
#include "protocol/json/limits.hpp"
#include "protocol/json/parse.hpp"
#include "protocol/json/search_options.hpp"

namespace outflank::json {
namespace {

// The connector sends no move in the last part of the clock.
constexpr double kUnusableSeconds = 0.75;
// The site's clock also runs while the position and the move cross the network.
constexpr double kNetworkSeconds = 0.1;
// The connector kills an engine that overruns its budget, and starting the engine counts too.
constexpr double kBudgetShare = 0.9;
constexpr double kBudgetReserveSeconds = 0.1;

Position position_of_cells(const nlohmann::json& cells, Color side) {
  const auto is_cell = [](const nlohmann::json& cell) {
    return cell.is_number_unsigned() && cell.get<std::uint64_t>() <= 2;
  };
  if (cells.size() != kSquareCount || !std::all_of(cells.begin(), cells.end(), is_cell)) {
    throw Error(ErrorCode::kBadBoard,
                "a board that is a list needs 64 numbers: 0 is empty, 1 is black and 2 is white");
  }
  Bitboard black = 0;
  Bitboard white = 0;
  for (const Move square : Squares(kAllSquares)) {
    black |= cells[square] == 1 ? bit(square) : 0;
    white |= cells[square] == 2 ? bit(square) : 0;
  }
  return Position::from_discs(black, white, side);
}

}  // namespace

bool is_flipsight_request(const nlohmann::json& object) {
  const nlohmann::json* board = find_member(object, "board");
  return board != nullptr && board->is_array();
}

void read_flipsight_request(const nlohmann::json& object, Message& message) {
  std::optional<int> color;
  std::string mode = "std";
  std::optional<double> remaining_ms;
  std::optional<double> budget_ms;
  const std::vector<Setting> table{
      {.name = "color", .target = &color, .low = 1, .high = 2},
      {.name = "game_mode", .target = &mode},
      {.name = "remaining_ms", .target = &remaining_ms, .low = 0, .high = 1000 * kMaxSeconds},
      {.name = "budget_ms", .target = &budget_ms, .low = 0, .high = 1000 * kMaxSeconds}};
  std::vector<std::string_view> all_keys;
  for (auto member = object.begin(); member != object.end(); ++member) {
    all_keys.emplace_back(member.key());
  }
  store_members(object, table, all_keys);
  store_members(object, query_settings(message.query, 0), all_keys);
  check_style(message.query.style);

  const nlohmann::json* blocked = find_member(object, "blocked_squares");
  if (mode != "std" || (blocked != nullptr && !blocked->empty())) {
    throw Error(ErrorCode::kUnsupportedGame,
                "only game_mode \"std\" without blocked squares is played, not " + excerpt(mode));
  }
  if (!color) {
    throw Error(ErrorCode::kBadRequest,
                R"(a board that is a list needs "color": 1 for Black to move, or 2 for White)");
  }
  message.is_from_flipsight = true;
  message.record.game =
      Game(position_of_cells(object.at("board"), color == 1 ? Color::kBlack : Color::kWhite));

  Limits& limits = message.query.request.limits;
  if (remaining_ms) {
    limits.clock = {.remaining = std::max(*remaining_ms / 1000 - kUnusableSeconds, 0.0),
                    .lag = kNetworkSeconds};
  }
  if (budget_ms) {
    limits.deadline = std::max(kBudgetShare * *budget_ms / 1000 - kBudgetReserveSeconds, 0.0);
  }
}

}  // namespace outflank::json
