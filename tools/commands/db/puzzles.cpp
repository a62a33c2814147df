// outflank puzzles: a player's mistakes as puzzles.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <iostream>
#include <map>

#include "book/analysis/result_text.hpp"
#include "book/database/stored_game.hpp"
#include "book/games/board_text.hpp"
#include "book/io/text.hpp"
#include "engine/rules/notation.hpp"
#include "tools/cli/game_sources.hpp"
#include "tools/cli/search_options.hpp"
#include "tools/commands/commands.hpp"
#include "tools/commands/db/options.hpp"
#include "tools/study/cards.hpp"
#include "tools/study/coach.hpp"
#include "tools/terminal/interrupt.hpp"
#include "tools/terminal/progress_bar.hpp"

namespace outflank {
namespace db_command {
namespace {

struct PuzzleOptions {
  std::vector<std::string> sources{};
  std::string player{};
  DatabaseOption database{};
  TextOptions text{};
  SearchOptions search{.threads = cli::core_count()};
  bool json = false;
};

using SidesByGame = std::map<database::GameId, database::Sides>;

// The cards of the mistakes that those sides made in those games, the most important first.
std::vector<database::Card> cards_of(database::Database& games, const SidesByGame& studied) {
  std::vector<database::Card> cards = all_cards(games);
  std::erase_if(cards, [&](const database::Card& card) {
    return card.is_dropped ||
           std::ranges::none_of(games_of_card(games, card.id), [&](database::GameId id) {
             return studied.contains(id) &&
                    (studied.at(id) & database::only(card.position.side)) != 0;
           });
  });
  study::sort_by_importance(cards);
  return cards;
}

std::string puzzle_text(const Json& card, std::size_t number) {
  const Position position = parse_board(card["board"].get<std::string>());
  const auto text_of = [](const Json& value) { return printable(value.get<std::string>()); };
  const Json& game = card["game"];
  const std::string players = text_of(game["black"]) + " - " + text_of(game["white"]) + ", ";
  const std::string goal = card["goal"];
  return fmt::format(
      "Puzzle {}: {} to play and {} ({}move {})\n{}Answer: {} ({:+}, {}). Played: {}, which loses "
      "{}.\n",
      number, color_name(position.side), goal == "best" ? "find the best move" : goal,
      players == " - , " ? "" : players, card["number"].get<int>(), board_drawing(position),
      fmt::join(card["best"].get<std::vector<std::string>>(), " or "), card["score"].get<double>(),
      text_of(card["kind"]), text_of(card["played"]), card["loss"].get<double>());
}

int run_puzzles(const PuzzleOptions& options) {
  const bool has_files = !options.sources.empty();
  database::Database games = has_files && options.database.given.empty()
                                 ? database::Database()
                                 : options.database.open(has_files ? database::IfMissing::kCreate
                                                                   : database::IfMissing::kRefuse);
  const std::string player =
      options.player.empty() && !has_files ? own_name(games) : options.player;
  if (!has_files && player.empty()) {
    throw Error(ErrorCode::kBadUsage, "give some games, or --player for those in the database");
  }
  const Analyst analyst(options.search.book_options());
  const Interrupt interrupt;
  const Imported imported =
      import_arguments(games, options.sources, options.text, interrupt.token());
  warn_of_unknown_players(games, {.player = player});
  const std::vector<database::GameId> ids =
      has_files ? imported.ids : database::Explorer(games, {.player = player}).games().ids();

  study::Coach coach(games, analyst, options.search.engine_config(), options.search.query(),
                     interrupt.token());
  SidesByGame studied;
  ProgressBar bar("games", ids.size());
  for (auto id = ids.begin(); id != ids.end() && !interrupt.requested(); ++id, bar.advance()) {
    if (!games.has_game(*id)) {
      continue;  // Another program has deleted it meanwhile.
    }
    const GameRecord record = load_game(games, *id);
    if (const database::Sides sides =
            player.empty() ? database::kBothSides : study::sides_of(games, player, record)) {
      coach.work_on(*id, record, studied[*id] = sides);
    }
  }
  bar.clear();

  const std::vector<database::Card> cards = cards_of(games, studied);
  for (std::size_t index = 0; index < cards.size(); ++index) {
    const Json card = study::card_json(games, cards[index]);
    std::cout << (options.json ? json_line(card) : puzzle_text(card, index + 1)) << '\n';
  }
  if (cards.empty() && !options.json) {
    std::cout << "No mistake in these games makes a puzzle.\n";
  }
  return interrupt.requested() ? interrupt.exit_status()
         : imported.all_good   ? cli::kDone
                               : cli::kBadInput;
}

}  // namespace
}  // namespace db_command

void add_puzzles_command(cli::Command& program) {
  cli::Command& command = program.subcommand("puzzles", "Make puzzles of the mistakes in games");
  auto& options = command.state<db_command::PuzzleOptions>();
  command.option("GAMES", options.sources,
                 "Moves, files of games or - for stdin [the player's games in the database]");
  command.option("--player", options.player, "Only this player's mistakes").value_name("NAME");
  options.database.add_to(command,
                          "Keep the games, their reviews and the puzzles in this database");
  command.flag("--json", options.json, "Print one JSON object a puzzle");
  cli::add_encoding_option(command, options.text);
  for (const char* name : {"level", "threads", "hash", "book", "no_book"}) {
    cli::add_search_option(command, options.search, name);
  }
  command.footer("Example: outflank puzzles weekend.pgn --player 'Anna Berg'");
  command.run([&options] { return db_command::run_puzzles(options); });
}

}  // namespace outflank
