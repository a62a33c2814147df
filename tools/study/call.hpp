// One call of the page to the database, and the actions that answer it.
#pragma once

#include <chrono>
#include <filesystem>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "book/analysis/analyst.hpp"
#include "book/database/explorer.hpp"
#include "book/io/json.hpp"
#include "protocol/json/setting.hpp"
#include "protocol/net/http/site.hpp"

namespace outflank::study {

// What all calls share.
struct Workshop {
  std::filesystem::path file;
  Analyst analyst;
  EngineConfig engine;
  Query query;
};

// The keys of a filter. The commands have them as options.
std::vector<Setting> filter_settings(database::Filter& filter);

class Call {
 public:
  // Throws Error for a request that is no JSON object, and if the database cannot be opened.
  Call(const Workshop& workshop, const http::HttpRequest& request, http::Channel& channel);

  const Workshop& workshop() const { return workshop_; }
  database::Database& games() { return games_; }
  StopToken stop() const { return channel_.stop(); }
  const nlohmann::json& keys() const { return keys_; }
  std::string_view attachment() const { return attachment_; }  // What follows the line of JSON.

  // Stores the request's keys, and throws Error for any that is in neither list.
  void read(std::vector<Setting> settings, std::vector<std::string_view> other_keys = {});
  // As read(), and with the keys of a filter and a position.
  void read_selection(std::vector<Setting> settings = {},
                      std::vector<std::string_view> other_keys = {});

  const database::Filter& filter() const { return filter_; }
  database::Filter own_filter();  // With the user as its player, unless it has one.
  Game line() const;              // The moves that lead to the position.
  std::optional<Position> position_if_given() const;

  bool is_time_to_report() const;
  void report(Json progress);
  // For a reply that is a file. The action then returns null.
  void send_file_part(std::string text);

  void finish(const Json& reply);
  void fail(const Error& error);

 private:
  using Clock = std::chrono::steady_clock;

  const Workshop& workshop_;
  http::Channel& channel_;
  const bool wants_events_;
  std::string_view attachment_;
  nlohmann::json keys_;
  database::Database games_;
  database::Filter filter_;
  std::optional<std::string> board_;
  std::optional<std::string> moves_;
  enum class Sent : std::uint8_t { kNothing, kEvents, kFile } sent_ = Sent::kNothing;
  Clock::time_point last_report_{};
};

// The games that pass the call's filter, and go through its position if it has one.
database::GameSet selected_games(database::Explorer& explorer, const Call& call);

namespace actions {

// game_actions.cpp
Json status(Call& call);
Json me(Call& call);
Json alias(Call& call);
Json players(Call& call);
Json events(Call& call);
Json explore(Call& call);
Json games(Call& call);
Json game(Call& call);
Json delete_game(Call& call);
Json comment(Call& call);
// file_actions.cpp
Json import_games(Call& call);
Json export_games(Call& call);
// trainer_actions.cpp
Json review_games(Call& call);
Json cards(Call& call);
Json grade(Call& call);
Json drop(Call& call);
Json endgame(Call& call);
Json thrown(Call& call);
// mistakes_action.cpp
Json mistakes(Call& call);
// repertoire_actions.cpp
Json repertoire(Call& call);
Json add_line(Call& call);
Json remove_line(Call& call);
Json drill(Call& call);

}  // namespace actions
}  // namespace outflank::study
