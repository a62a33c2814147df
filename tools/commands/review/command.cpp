// outflank review: where a game was won and lost.
#include <iostream>

#include "book/database/names.hpp"
#include "book/io/file.hpp"
#include "book/io/text.hpp"
#include "protocol/json/review.hpp"
#include "tools/cli/game_sources.hpp"
#include "tools/cli/search_options.hpp"
#include "tools/commands/commands.hpp"
#include "tools/commands/review/report.hpp"
#include "tools/terminal/interrupt.hpp"
#include "tools/terminal/progress_bar.hpp"
#include "tools/terminal/reader_watch.hpp"

namespace outflank {
namespace review {
namespace {

struct Options {
  std::vector<std::string> sources{};
  TextOptions text{.awaits_answers = true};
  SearchOptions search{.threads = cli::core_count()};
  std::string player{};
  int given_moves = 0;
  bool json = false;
  bool summary_only = false;
  std::filesystem::path html{};
};

// Every name does if there is no --player.
bool is_wanted(const std::string& name, const Options& options) {
  return options.player.empty() ||
         database::folded_name(name) == database::folded_name(options.player);
}

void print_summary(const Summary& summary, const Options& options, int games) {
  if (options.json && options.summary_only) {
    for (const auto& [name, player] : summary) {
      std::cout << player_json(name, player) << '\n';
    }
  } else if (!options.json && games > (options.summary_only ? 0 : 1)) {
    std::cout << (options.summary_only ? "" : "\n") << summary_text(summary);
  }
}

int run(const Options& options) {
  const Settings settings{.query = options.search.query(), .given_moves = options.given_moves};
  const Analyst analyst(options.search.book_options());
  Engine engine(options.search.engine_config());
  const Interrupt interrupt;
  const ReaderWatch reader_watch;
  std::optional<Page> page;
  if (!options.html.empty()) {
    page.emplace(options.html);
    survive_broken_pipes();  // Piping the table into `head` must not cost the page.
  }
  Summary summary;
  int games = 0;
  const bool all_good = cli::for_each_game(options.sources, options.text, [&](GameRecord& record) {
    if (!is_wanted(record.black, options) && !is_wanted(record.white, options)) {
      return !interrupt.requested();
    }
    ProgressBar bar("game " + std::to_string(games + 1), record.game.moves().size());
    const std::optional<Review> review =
        review_game(std::move(record), settings, analyst, engine, interrupt.token(),
                    [&bar](std::size_t done) { bar.update(done); });
    bar.clear();
    if (!review) {
      return false;
    }
    add_to_summary(summary, *review);
    if (page) {
      page->add(*review);
    }
    if (!options.summary_only) {
      std::cout << (options.json ? review_json(*review) + '\n'
                                 : (games > 0 ? "\n" : "") + review_text(*review));
    }
    ++games;
    return std::cout.flush().good() || page.has_value();
  });
  if (games == 0 && !options.player.empty() && !interrupt.requested()) {
    throw Error(ErrorCode::kNoGames, "no game has the player " + excerpt(options.player));
  }
  std::erase_if(summary, [&](const auto& player) { return !is_wanted(player.first, options); });
  print_summary(summary, options, games);
  if (page && games > 0 && !interrupt.requested()) {
    page->finish(summary);
  }
  return interrupt.requested() ? interrupt.exit_status() : all_good ? cli::kDone : cli::kBadInput;
}

}  // namespace
}  // namespace review

void add_review_command(cli::Command& program) {
  cli::Command& command = program.subcommand("review", "Show where games were won and lost");
  auto& options = command.state<review::Options>();
  command.option("GAMES", options.sources, "Moves, files of games in any format, or - for stdin")
      .required();
  command.option("--player", options.player, "Only the games and the totals of this player")
      .value_name("NAME");
  command.flag("--json", options.json, "Print one JSON object a game");
  command.option("--html", options.html, "Also write a page with a graph and a board")
      .output(cli::Output::kReviewPage);
  command
      .option("--skip", options.given_moves, "Leave the first N moves out of the players' losses")
      .range(0, kSquareCount);
  command.flag("--summary", options.summary_only, "Print only the totals of each player");
  cli::add_encoding_option(command, options.text);
  cli::add_search_options(command, options.search);
  command.footer(
      "Without a limit it solves the last 22 squares and searches the rest at level 10.\n"
      "It searches again at level 16 before it marks a move.\n"
      "Example: outflank review game.pgn --level 16 --html game.html");
  command.run([&options] { return review::run(options); });
}

}  // namespace outflank
