#include "protocol/json/review.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "book/analysis/result_text.hpp"
#include "book/games/formats/json_game.hpp"
#include "book/io/json.hpp"
#include "book/io/text.hpp"
#include "engine/rules/notation.hpp"

namespace outflank::review {
namespace {

std::string totals_members(const Totals& totals) {
  return fmt::format(
      R"("moves": {}, "loss": {}, "average_loss": {}, "best_moves": {}, "mistakes": {}, "blunders": {})",
      totals.moves, decimal_text(totals.loss), decimal_text(totals.average_loss()),
      totals.best_moves, totals.mistakes, totals.blunders);
}

std::string move_json(const ReviewedMove& move) {
  return fmt::format(R"({{"number": {}, "move": "{}", "side": "{}", "best": "{}", "score": {}, )"
                     R"("loss": {}, "kind": "{}", "in_book": {}, "counted": {}, "board": "{}"}})",
                     move.number, move_name(move.move), lower_case(color_name(move.before.side)),
                     move_name(move.best), decimal_text(move.score), decimal_text(move.loss),
                     kind_name(move.kind), move.in_book, move.counted, board_text(move.before));
}

std::string move_number_json(const Review& review, std::optional<std::size_t> index) {
  return index ? std::to_string(review.moves[*index].number) : "null";
}

}  // namespace

std::string review_json(const Review& review) {
  std::vector<std::string> moves;
  for (const ReviewedMove& move : review.moves) {
    moves.push_back(move_json(move));
  }
  const std::string details = json_line(json_game_details(review.record));
  return fmt::format(
      R"({{{}, "opening": {}, "left_book": {}, "turning_move": {}, "final_board": "{}", )"
      R"("final_score": {}, "final_kind": "{}", "totals": {{"black": {{{}}}, "white": {{{}}}}}, )"
      R"("moves": [{}]}})",
      details.substr(1, details.size() - 2),
      review.opening.empty() ? "null" : json_quoted(review.opening),
      move_number_json(review, review.left_book), move_number_json(review, review.turning_move),
      board_text(review.record.game.position()), decimal_text(review.final_score),
      kind_name(review.final_kind), totals_members(review.totals(Color::kBlack)),
      totals_members(review.totals(Color::kWhite)), fmt::join(moves, ", "));
}

std::string player_json(const std::string& name, const PlayerSummary& player) {
  return fmt::format(R"({{"player": {}, "games": {}, "wins": {}, "draws": {}, "losses": {}, {}}})",
                     json_quoted(name), player.games, player.wins, player.draws, player.losses,
                     totals_members(player.totals));
}

}  // namespace outflank::review
