// The actions that look at games, positions and names.
#include <algorithm>

#include "book/database/delete_games.hpp"
#include "book/database/names.hpp"
#include "book/database/notebook.hpp"
#include "protocol/json/parse.hpp"
#include "protocol/json/review.hpp"
#include "tools/study/call.hpp"
#include "tools/study/cards.hpp"
#include "tools/study/game_json.hpp"
#include "tools/study/kept_work.hpp"

namespace outflank::study::actions {
namespace {

constexpr int kMostListed = 1000;
constexpr std::size_t kMaxCommentBytes = 10'000;

Json status_of(Call& call) {
  database::Database& games = call.games();
  const std::string name = own_name(games);
  database::Explorer mine(games, {.player = name});
  const std::vector<database::GameId> reviewed = reviewed_games(games);
  const auto is_mine = [&](database::GameId id) {
    return !name.empty() && mine.games().contains(id);
  };
  const database::CardCounts cards = count_cards(games, seconds_since_1970());
  return {{"games", count_games(games)},
          {"players", find_players(games, "").size()},
          {"me", name.empty() ? Json() : Json(name)},
          {"my_games", name.empty() ? 0 : mine.games().size()},
          {"reviewed", std::ranges::count_if(reviewed, is_mine)},
          {"cards", cards.total},
          {"due", cards.due},
          {"repertoire", repertoire_lines(games).size()},
          {"file", call.workshop().file.string()}};
}

Json suggestions(Call& call, decltype(database::find_players) find) {
  std::string text;
  int limit = 10;
  call.read({{"text", &text}, {"limit", &limit, "", 1, kMostListed}});
  Json names = Json::array();
  for (const database::NameFound& found : find(call.games(), text)) {
    if (std::ssize(names) < limit) {
      names.push_back({{"name", found.name}, {"games", found.games}});
    }
  }
  return names;
}

}  // namespace

Json status(Call& call) {
  call.read({});
  return status_of(call);
}

Json me(Call& call) {
  std::string name;
  call.read({{"name", &name}});
  const std::int64_t person = person_named(call.games(), name);
  set_own_name(call.games(), person == 0 ? name : name_of_person(call.games(), person));
  return status_of(call);
}

Json alias(Call& call) {
  std::string name;
  call.read({{"name", &name}}, {"others"});
  const nlohmann::json others = call.keys().value("others", nlohmann::json());
  if (!others.is_array() || !std::ranges::all_of(others, &nlohmann::json::is_string)) {
    json::refuse("others", others, "a list of names");
  }
  add_aliases(call.games(), name, others.get<std::vector<std::string>>());
  return status_of(call);
}

Json players(Call& call) {
  return {{"players", suggestions(call, database::find_players)}};
}

Json events(Call& call) {
  return {{"events", suggestions(call, database::find_events)}};
}

Json explore(Call& call) {
  call.read_selection();
  const Position position = call.line().position();
  database::Explorer explorer(call.games(), call.filter());
  return exploration_json(call.games(), position, call.filter(), explorer.explore(position));
}

Json games(Call& call) {
  int limit = 50;
  int offset = 0;
  call.read_selection({{"limit", &limit, "", 0, kMostListed}, {"offset", &offset, "", 0, 1e9}});
  const std::optional<Position> position = call.position_if_given();
  database::Explorer explorer(call.games(), call.filter());
  const database::GameSet selected = selected_games(explorer, call);
  const std::vector<database::GameId> ids = explorer.newest_first(selected, offset + limit);
  Json listed = Json::array();
  for (std::size_t place = offset; place < ids.size(); ++place) {
    const PlacedGame placed = load_game_at(call.games(), ids[place], position);
    listed.push_back(game_json(call.games(), ids[place], placed.record, placed.index));
  }
  return {{"total", selected.size()}, {"games", std::move(listed)}};
}

Json game(Call& call) {
  int id = 0;
  call.read_selection({{"game", &id}});
  const PlacedGame placed = load_game_at(call.games(), id, call.position_if_given());
  Json object = game_json(call.games(), id, placed.record, placed.index);
  const std::optional<review::Review> review = kept_review(call.games(), id, placed.record);
  object["review"] = review ? Json(*review) : Json();
  return object;
}

Json delete_game(Call& call) {
  int id = 0;
  call.read({{"game", &id}});
  const std::vector ids{static_cast<database::GameId>(id)};
  return {{"deleted", delete_games(call.games(), ids)}};
}

Json comment(Call& call) {
  std::string text;
  call.read_selection({{"text", &text}});
  if (text.size() > kMaxCommentBytes) {
    throw Error(ErrorCode::kTooLarge,
                "a comment may have " + std::to_string(kMaxCommentBytes) + " bytes");
  }
  set_comment(call.games(), database::Orientation(call.line().position()).key(), text);
  return Json::object();
}

}  // namespace outflank::study::actions
