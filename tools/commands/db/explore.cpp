// outflank db explore, games and delete: the commands that choose games by a position and filters.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <iostream>

#include "book/analysis/openings.hpp"
#include "book/analysis/result_text.hpp"
#include "book/database/delete_games.hpp"
#include "book/games/game_writers.hpp"
#include "book/games/move_list.hpp"
#include "book/io/text.hpp"
#include "engine/rules/notation.hpp"
#include "tools/cli/search_options.hpp"
#include "tools/commands/db/options.hpp"
#include "tools/study/game_json.hpp"

namespace outflank::db_command {
namespace {

struct Selection {
  std::vector<std::string> words{};
  DatabaseOption database{};
  database::Filter filter{};

  void add_to(cli::Command& command, const std::string& if_none) {
    command.option("POSITION", words, "Moves, a board or an opening's name [" + if_none + "]");
    database.add_to(command);
    add_filter_options(command, filter);
  }

  std::optional<Position> position() const {
    if (words.empty()) {
      return std::nullopt;
    }
    const std::string text = fmt::format("{}", fmt::join(words, " "));
    return parse_moves_or_board(spell_out_opening(text)).position();
  }

  std::vector<database::GameId> ids_in(database::Explorer& explorer) const {
    const std::optional<Position> through = position();
    return (through ? explorer.games_through(*through) : explorer.games()).ids();
  }
};

struct ExploreOptions {
  Selection selection{};
  SearchOptions search{.threads = cli::core_count()};
  bool values = false;
  bool json = false;
};

void add_values(Json& moves, const Position& position, const SearchOptions& search) {
  Query query = search.query();
  query.purpose = Purpose::kAnalysis;
  query.request.board = position.board;
  query.request.multipv = kSquareCount;
  Engine engine(search.engine_config());
  const Result result = Analyst(search.book_options()).answer(engine, query);
  for (Json& row : moves) {
    for (const Line& line : result.lines) {
      if (row["move"] == move_name(line.pv.front())) {
        row["score"] = json_number(rounded_score(line));
        row["loss"] = json_number(rounded_score(result.best()) - rounded_score(line));
        row["kind"] = kind_name(line.kind);
      }
    }
  }
}

std::string results_text(const Json& tally) {
  return fmt::format("{}-{}-{}", tally["wins"].get<int>(), tally["draws"].get<int>(),
                     tally["losses"].get<int>());
}

// With a player, the results are that player's.
std::string exploration_text(const Json& found, Color mover, bool has_values) {
  const bool has_player = found.contains("player");
  const auto results = [&](const Json& row) {
    return results_text(has_player ? row["player"] : row);
  };
  const int games = found["games"];
  std::string text = fmt::format(
      "{} to move. {} game{}, won-drawn-lost {} for {}\n", color_name(mover), games,
      games == 1 ? "" : "s", results(found),
      has_player ? printable(found["player"]["name"].get<std::string>()) : color_name(mover));
  if (const std::string comment = found["comment"]; !comment.empty()) {
    text += printable(comment) + '\n';
  }
  if (!found["moves"].empty()) {
    text += fmt::format("move {:>8} {:>21}{}\n", "games", "won-drawn-lost",
                        has_values ? "   score   loss  kind" : "");
  }
  for (const Json& row : found["moves"]) {
    text += fmt::format("{:4} {:8} {:>21}", row["move"].get<std::string>(), row["games"].get<int>(),
                        results(row));
    if (row.contains("score")) {
      text += fmt::format(" {:+7.2f} {:6.2f}  {}", row["score"].get<double>(),
                          row["loss"].get<double>(), row["kind"].get<std::string>());
    }
    text += '\n';
  }
  return text;
}

int run_explore(const ExploreOptions& options) {
  const Selection& selection = options.selection;
  const Position position = selection.position().value_or(Position{});
  database::Database games = selection.database.open(database::IfMissing::kRefuse);
  warn_of_unknown_players(games, selection.filter);
  Json found =
      study::exploration_json(games, position, selection.filter,
                              database::Explorer(games, selection.filter).explore(position));
  if (options.values && !found["moves"].empty()) {
    add_values(found["moves"], position, options.search);
  }
  std::cout << (options.json ? json_line(found) + '\n'
                             : exploration_text(found, position.side, options.values));
  return cli::kDone;
}

struct GamesOptions {
  Selection selection{};
  std::string format = "transcript";
};

int run_games(const GamesOptions& options) {
  const Selection& selection = options.selection;
  const std::optional<Position> position = selection.position();
  database::Database games = selection.database.open(database::IfMissing::kRefuse);
  warn_of_unknown_players(games, selection.filter);
  database::Explorer explorer(games, selection.filter);
  const GameWriter write = game_writer(options.format);
  for (const database::GameId id : selection.ids_in(explorer)) {
    if (!(std::cout << write(study::load_game_at(games, id, position).record) << '\n')) {
      break;
    }
  }
  return cli::kDone;
}

struct DeleteOptions {
  Selection selection{};
  bool is_confirmed = false;
};

int run_delete(const DeleteOptions& options) {
  const Selection& selection = options.selection;
  const database::Filter& filter = selection.filter;
  // An empty variable in a script must not choose every game.
  if (selection.position().value_or(Position{}) == Position{} && filter.player.empty() &&
      filter.event.empty() && !filter.since && !filter.until) {
    throw Error(ErrorCode::kBadUsage, "say which games to delete, by their moves or by a filter");
  }
  database::Database games = selection.database.open(database::IfMissing::kRefuse);
  warn_of_unknown_players(games, filter);
  database::Transaction writing(games, database::Transaction::kWrite);
  database::Explorer explorer(games, filter);
  const std::vector<database::GameId> ids = selection.ids_in(explorer);
  if (!options.is_confirmed && !ids.empty()) {
    throw Error(ErrorCode::kBadUsage,
                fmt::format("this would delete {} of {} games; add --yes to go ahead", ids.size(),
                            count_games(games)));
  }
  delete_games(games, ids);
  writing.commit();
  std::cout << fmt::format("{}: {} deleted, {} left\n", games.name(), ids.size(),
                           count_games(games));
  return cli::kDone;
}

}  // namespace

void add_explore(cli::Command& db) {
  cli::Command& explore = db.subcommand("explore", "Show what was played in a position");
  auto& options = explore.state<ExploreOptions>();
  options.selection.add_to(explore, "the start");
  explore.flag("--values", options.values, "Add the engine's score and loss to each move");
  explore.flag("--json", options.json, "Print one JSON object");
  for (const char* name : {"level", "threads", "hash", "book", "no_book"}) {
    cli::add_search_option(explore, options.search, name);
  }
  explore.footer("Example: outflank db explore f5d6 --player 'Anna Berg' --colour black --values");
  explore.run([&options] { return run_explore(options); });

  cli::Command& games = db.subcommand("games", "Print the games that pass through a position");
  auto& listing = games.state<GamesOptions>();
  listing.selection.add_to(games, "all games");
  games.option("--to", listing.format, "The format to write").choices(game_format_names());
  games.footer("Example: outflank db games tiger --since 2020 --to pgn > tigers.pgn");
  games.run([&listing] { return run_games(listing); });

  cli::Command& deletion = db.subcommand("delete", "Delete games, with their reviews and puzzles");
  auto& doomed = deletion.state<DeleteOptions>();
  doomed.selection.add_to(deletion, "any position");
  deletion.flag("--yes", doomed.is_confirmed, "Delete them; without it they are only counted");
  deletion.footer("Example: outflank db delete --event Sparring --until 2024 --yes");
  deletion.run([&doomed] { return run_delete(doomed); });
}

}  // namespace outflank::db_command
