#include "protocol/json/review.hpp"

#include <span>

#include "book/analysis/result_text.hpp"
#include "book/games/formats/json_game.hpp"
#include "book/io/json.hpp"
#include "book/io/text.hpp"
#include "engine/rules/notation.hpp"

namespace outflank::review {
namespace {

Json number_of_move(const Review& review, std::optional<std::size_t> index) {
  return index ? Json(review.moves[*index].number) : Json();
}

}  // namespace

// The JSON library finds these by their name.
void to_json(Json& object, const Totals& totals) {
  object["moves"] = totals.moves;
  object["loss"] = json_number(totals.loss);
  object["average_loss"] = json_number(totals.average_loss());
  object["best_moves"] = totals.best_moves;
  object["mistakes"] = totals.mistakes;
  object["blunders"] = totals.blunders;
}

void to_json(Json& object, const ReviewedMove& move) {
  object = {{"number", move.number},
            {"move", move_name(move.move)},
            {"side", lower_case(color_name(move.before.side))},
            {"best", move_name(move.best)},
            {"score", json_number(move.score)},
            {"loss", json_number(move.loss)},
            {"kind", kind_name(move.kind)},
            {"in_book", move.in_book},
            {"counted", move.counted},
            {"board", board_text(move.before)}};
}

void to_json(Json& object, const Review& review) {
  object = json_game_details(review.record);
  object["opening"] = review.opening.empty() ? Json() : Json(review.opening);
  object["left_book"] = number_of_move(review, review.left_book);
  object["turning_move"] = number_of_move(review, review.turning_move);
  object["final_board"] = board_text(review.record.game.position());
  object["final_score"] = json_number(review.final_score);
  object["final_kind"] = kind_name(review.final_kind);
  object["totals"] = {{"black", review.totals(Color::kBlack)},
                      {"white", review.totals(Color::kWhite)}};
  object["moves"] = review.moves;
}

Json progress_object(const PartialReview& partial) {
  const Review& review = partial.review;
  const auto judged = std::span(review.moves).subspan(partial.moves_left);
  return {{"done", judged.size()},
          {"total", review.moves.size()},
          {"turning_move", number_of_move(review, review.turning_move)},
          {"moves", std::vector(judged.begin(), judged.end())},
          {"final", false}};
}

std::string review_json(const Review& review) {
  return json_line(review);
}

std::string player_json(const std::string& name, const PlayerSummary& player) {
  Json object{{"player", name},
              {"games", player.games},
              {"wins", player.wins},
              {"draws", player.draws},
              {"losses", player.losses}};
  to_json(object, player.totals);
  return json_line(object);
}

}  // namespace outflank::review
