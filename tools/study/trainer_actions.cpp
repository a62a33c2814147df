// The actions that review games, ask cards and find endgames to practise.
#include <algorithm>
#include <random>

#include "book/database/stored_game.hpp"
#include "protocol/json/parse.hpp"
#include "tools/study/call.hpp"
#include "tools/study/cards.hpp"
#include "tools/study/coach.hpp"
#include "tools/study/game_json.hpp"
#include "tools/study/kept_work.hpp"

namespace outflank::study::actions {
namespace {

using database::GameId;

std::vector<GameId> games_to_review(Call& call) {
  if (const nlohmann::json* ids = json::find_member(call.keys(), "games")) {
    if (!ids->is_array() || !std::ranges::all_of(*ids, &nlohmann::json::is_number_unsigned)) {
      json::refuse("games", *ids, "a list of ids");
    }
    return ids->get<std::vector<GameId>>();
  }
  database::Explorer explorer(call.games(), call.own_filter());
  return explorer.newest_first(selected_games(explorer, call), explorer.games().size());
}

// Where the game has so many empty squares, after any pass.
std::optional<std::size_t> index_with_empties(const Game& game, int empties) {
  for (std::size_t index = game.positions().size(); index-- > 0;) {
    if (game.positions()[index].board.empties() == empties) {
      return index;
    }
  }
  return std::nullopt;
}

struct Lead {
  std::size_t index;
  double score;  // For the player, with perfect play.
};

std::optional<Lead> proved_lead(database::Database& games, GameId id, const GameRecord& record,
                                Color player) {
  const double sign = player == Color::kBlack ? 1 : -1;
  if (const std::optional<PerfectPlay>& perfect = record.perfect_play) {
    if (const auto index = index_with_empties(record.game, perfect->empties);
        index && sign * perfect->margin > 0) {
      return Lead{*index, sign * perfect->margin};
    }
    return std::nullopt;
  }
  const review::Review review = kept_review(games, id, record).value_or(review::Review{});
  for (std::size_t index = 0; index < review.moves.size(); ++index) {
    const review::ReviewedMove& move = review.moves[index];
    if (move.kind == ScoreKind::kExact && move.before.side == player && move.score > 0 &&
        move.move != kPass) {
      return Lead{index, move.score};
    }
  }
  return std::nullopt;
}

}  // namespace

Json review_games(Call& call) {
  Query query = call.workshop().query;
  std::string side;
  bool has_drawn_opening = false;
  call.read_selection({{"level", &query.request.limits.level, "", 1, kMaxDepth},
                       {"drawn", &has_drawn_opening},
                       {.name = "side", .target = &side, .choices = {"black", "white"}}},
                      {"games"});
  const std::vector<GameId> ids = games_to_review(call);
  const std::string name = own_name(call.games());
  const database::Sides if_unnamed =
      side.empty() ? 0 : database::only(side == "black" ? Color::kBlack : Color::kWhite);
  Coach coach(call.games(), call.workshop().analyst, call.workshop().engine, query, call.stop());
  for (std::size_t done = 0; done < ids.size() && !call.stop().stop_requested(); ++done) {
    call.report({{"done", done},
                 {"total", ids.size()},
                 {"cards", coach.new_cards()},
                 {"game", done == 0 ? Json() : Json(ids[done - 1])}});
    if (done > 0 && !call.games().has_game(ids[done])) {
      continue;  // It was deleted while the earlier ones were reviewed.
    }
    if (has_drawn_opening) {
      mark_opening_as_drawn(call.games(), ids[done]);
    }
    const GameRecord record = load_game(call.games(), ids[done]);
    const database::Sides mine = sides_of(call.games(), name, record);
    coach.work_on(ids[done], record, mine == 0 ? if_unnamed : mine);
  }
  return {{"total", ids.size()}, {"searched", coach.new_reviews()}, {"cards", coach.new_cards()}};
}

Json cards(Call& call) {
  bool wants_all = false;
  int limit = 50;
  call.read({{"all", &wants_all}, {"limit", &limit, "", 0, 1000}});
  const database::Transaction reading(call.games(), database::Transaction::kRead);
  const std::int64_t now = seconds_since_1970();
  std::vector<database::Card> deck = all_cards(call.games());
  std::erase_if(deck, [](const database::Card& card) { return card.is_dropped; });
  sort_by_importance(deck);
  // What is being forgotten comes before what is new, and that before what is not yet due.
  std::ranges::stable_sort(deck, {}, [now](const database::Card& card) {
    return !card.progress.due ? now : *card.progress.due <= now ? 0 : *card.progress.due;
  });
  const auto later = std::ranges::find_if(
      deck, [now](const database::Card& card) { return card.progress.due > now; });
  Json asked = Json::array();
  for (auto card = deck.begin(); card != (wants_all ? deck.end() : later) && limit-- > 0; ++card) {
    asked.push_back(card_json(call.games(), *card));
  }
  return {{"due", later - deck.begin()},
          {"total", deck.size()},
          {"next_due", later == deck.end() ? Json() : Json(*later->progress.due)},
          {"cards", std::move(asked)}};
}

Json grade(Call& call) {
  std::int64_t id = 0;
  bool was_right = false;
  call.read({{"card", &id}, {"right", &was_right}});
  const std::int64_t now = seconds_since_1970();
  const std::int64_t due = *grade_card(call.games(), id, was_right, now).due;
  return {{"days", (due - now) / kSecondsPerDay}, {"due", due}};
}

Json drop(Call& call) {
  std::int64_t id = 0;
  bool undoes = false;
  call.read({{"card", &id}, {"undo", &undoes}});
  database::Transaction writing(call.games(), database::Transaction::kWrite);
  database::Card card = load_card(call.games(), id);
  card.is_dropped = !undoes;
  update_card(call.games(), card);
  writing.commit();
  return Json::object();
}

Json endgame(Call& call) {
  constexpr std::size_t kMostTries = 5000;
  int empties = 12;
  call.read_selection({{"empties", &empties, "", 2, 60}});
  database::Explorer explorer(call.games(), call.filter());
  std::vector<GameId> ids = selected_games(explorer, call).ids();
  std::mt19937 random(std::random_device{}());
  for (std::size_t tries = 0; tries < kMostTries && !ids.empty(); ++tries, ids.pop_back()) {
    std::swap(ids.back(), ids[random() % ids.size()]);
    const GameRecord record = load_game(call.games(), ids.back());
    if (const std::optional<std::size_t> index = index_with_empties(record.game, empties)) {
      const Position& position = record.game.positions()[*index];
      if (count(position.board.legal_moves()) > 1 &&
          position.for_black(record.outcome().value_or(Outcome{}).margin) >= 0) {
        return moment_json(call.games(), ids.back(), record, *index);
      }
    }
  }
  throw Error(ErrorCode::kNotFound, "no game of the database has such an endgame");
}

Json thrown(Call& call) {
  int limit = 200;
  call.read_selection({{"limit", &limit, "", 0, 1000}});
  database::Explorer explorer(call.games(), call.own_filter());
  const database::GameSet lost = explorer.lost_by_player();
  Json listed = Json::array();
  int total = 0;
  for (const GameId id : explorer.newest_first(lost, lost.size())) {
    const GameRecord record = load_game(call.games(), id);
    const std::optional<Lead> lead = proved_lead(call.games(), id, record, explorer.colour_in(id));
    if (lead && total++ < limit) {
      Json& game = listed.emplace_back(game_json(call.games(), id, record, lead->index));
      game["empties"] = record.game.positions()[lead->index].board.empties();
      game["score"] = json_number(lead->score);
      game["colour"] = side_name(explorer.colour_in(id));
    }
  }
  return {{"total", total}, {"games", std::move(listed)}};
}

}  // namespace outflank::study::actions
