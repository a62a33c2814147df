#include "protocol/json/rules.hpp"

#include "book/analysis/openings.hpp"
#include "book/games/formats/json_game.hpp"
#include "book/io/text.hpp"
#include "engine/rules/notation.hpp"

namespace outflank::json {

Json position_object(const Game& game, const Book& book) {
  const Position& position = game.position();
  Json legal = position.board.must_pass() ? Json::array({move_name(kPass)}) : Json::array();
  for (const Move move : Squares(position.board.legal_moves())) {
    legal.push_back(move_name(move));
  }
  const std::string opening = name_opening(game, book);
  return {{"board", board_text(position)},
          {"side", lower_case(color_name(position.side))},
          {"legal", legal},
          {"black", count(position.discs(Color::kBlack))},
          {"white", count(position.discs(Color::kWhite))},
          {"over", position.board.is_over()},
          {"opening", opening.empty() ? Json() : Json(opening)}};
}

Json game_object(const GameRecord& record, int games, const Book& book) {
  Game game(record.game.start());
  Json moves = Json::array();
  Json positions = Json::array();
  const auto add_position = [&] {
    const bool must_pass = game.position().board.must_pass();
    if (must_pass) {
      game.play(kPass);
    }
    positions.push_back(position_object(game, book));
    positions.back()["passed"] = must_pass;
  };
  add_position();
  for (const Move move : record.game.moves()) {
    if (move != kPass) {
      game.play(move);
      moves.push_back(move_name(move));
      add_position();
    }
  }
  Json object = json_game_details(record);
  object["games"] = games;
  object["moves"] = std::move(moves);
  object["positions"] = std::move(positions);
  return object;
}

}  // namespace outflank::json
