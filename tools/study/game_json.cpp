#include "tools/study/game_json.hpp"

#include <algorithm>

#include "book/analysis/result_text.hpp"
#include "book/database/names.hpp"
#include "book/database/stored_game.hpp"
#include "book/games/formats/json_game.hpp"
#include "book/io/text.hpp"
#include "engine/rules/notation.hpp"
#include "tools/study/kept_work.hpp"

namespace outflank::study {
namespace {

Json results_json(const database::Results& results) {
  return {{"wins", results.wins}, {"draws", results.draws}, {"losses", results.losses}};
}

void add_tally(Json& object, const database::Tally& tally, bool has_player) {
  object["games"] = tally.games;
  object.update(results_json(tally.of_mover));
  if (has_player) {
    object["player"] = results_json(tally.of_player);
  }
}

// The first move of the range that is no pass, or null.
template <class Iterator>
Json first_disc(Iterator begin, Iterator end) {
  const auto found = std::find_if(begin, end, [](Move move) { return move != kPass; });
  return found == end ? Json() : Json(move_name(*found));
}

}  // namespace

std::string side_name(Color side) {
  return lower_case(color_name(side));
}

Json game_json(database::Database& games, database::GameId id, const GameRecord& record,
               std::size_t index) {
  const Game& game = record.game;
  Json object{{"id", id}};
  object.update(json_game_details(record));
  object["moves"] = transcript(game.moves());
  object["drawn"] = drawn_moves(record) > 0;
  object["ply"] = game.move_number(game.positions()[index]) - 1;
  object["next"] = first_disc(game.moves().begin() + index, game.moves().end());
  const std::optional<review::Review> review = kept_review(games, id, record);
  object["reviewed"] = review.has_value();
  if (review) {
    object["loss"] = {{"black", json_number(review->totals(Color::kBlack).loss)},
                      {"white", json_number(review->totals(Color::kWhite).loss)}};
    object["turning_move"] =
        review->turning_move ? Json(review->moves[*review->turning_move].number) : Json();
  }
  return object;
}

Json moment_json(database::Database& games, database::GameId id, const GameRecord& record,
                 std::size_t index) {
  const Game& game = record.game;
  const Position& position = game.positions()[index];
  return {{"board", board_text(position)},
          {"side", side_name(position.side)},
          {"number", game.move_number(position)},
          {"last", first_disc(game.moves().rend() - index, game.moves().rend())},
          {"game", game_json(games, id, record, index)}};
}

Json exploration_json(database::Database& games, const Position& position,
                      const database::Filter& filter, const database::Exploration& found) {
  const bool has_player = !filter.player.empty();
  Json object{{"side", side_name(position.side)}};
  add_tally(object, found.total, has_player);
  if (has_player) {
    const std::int64_t person = person_named(games, filter.player);
    object["player"]["name"] = person == 0 ? filter.player : name_of_person(games, person);
  }
  object["moves"] = Json::array();
  for (const database::ExploredMove& move : found.moves) {
    Json row{{"move", move_name(move.move)}};
    add_tally(row, move.tally, has_player);
    row["same"] = Json::array();
    for (const Move twin : Squares(move.twins)) {
      row["same"].push_back(move_name(twin));
    }
    object["moves"].push_back(std::move(row));
  }
  object["comment"] = comment_at(games, database::Orientation(position).key());
  return object;
}

PlacedGame load_game_at(database::Database& games, database::GameId id,
                        const std::optional<Position>& position) {
  PlacedGame placed{load_game(games, id)};
  Game& game = placed.record.game;
  if (const auto index =
          position ? find_position(game, database::Orientation(*position).key()) : std::nullopt) {
    placed.index = *index;
    if (Game turned = database::turned_like(game, *index, *position); turned != game) {
      game = std::move(turned);
      placed.record.answers.clear();  // They are moves of the other orientation.
    }
  }
  return placed;
}

}  // namespace outflank::study
