// `outflank study`: the study board, in the user's browser.
#include <algorithm>
#include <iostream>
#include <utility>

#include "protocol/net/server.hpp"
#include "tools/cli/game_sources.hpp"
#include "tools/cli/search_options.hpp"
#include "tools/commands/commands.hpp"
#include "tools/commands/db/options.hpp"
#include "tools/study/api.hpp"
#include "tools/study/board_site.hpp"
#include "tools/terminal/desktop.hpp"

namespace outflank {
namespace {

// The browser keeps the page's settings by port, so it is the same one whenever it is free.
constexpr std::uint16_t kStudyPort = 6464;
constexpr std::size_t kMaxOpenedGames = 200;

struct StudyOptions {
  std::vector<std::string> sources{};
  TextOptions text{};
  db_command::DatabaseOption database{};
  std::string listen{};
  bool no_open = false;
  SearchOptions search{.threads = std::max(1, cli::core_count() / 2)};
};

void announce(const Address& address, bool opens_browser) {
  const std::string url = "http://" + address.text() + "/";
  std::cout << "listening on " << address.text() << '\n' << std::flush;
  const bool is_open = opens_browser && open_in_browser(url);
  std::cerr << (is_open ? "The board is at " : "Open ") << url
            << (is_open ? "" : " in your browser") << ". Ctrl-C ends the program.\n";
}

int run_study(const StudyOptions& options) {
  std::vector<GameRecord> games;
  const bool all_good = cli::for_each_game(options.sources, options.text, [&](GameRecord& record) {
    if (games.size() == kMaxOpenedGames) {
      std::cerr << "outflank: the board opens only the first " << kMaxOpenedGames
                << " games; `outflank db import` takes them all\n";
      return false;
    }
    games.push_back(std::move(record));
    return true;
  });
  if (!all_good && games.empty()) {
    return cli::kBadInput;
  }
  const std::filesystem::path file = options.database.file(database::IfMissing::kCreate);
  // With two engines, a review does not hold up the live values.
  ServiceConfig service{
      .defaults = options.search.query(),
      .pool = {.engine = options.search.engine_config(), .engines = 2, .trials = true},
      .book = options.search.book_options(),
      .site = study::board_site(games, study::database_api(file, options.search))};
  const ServerConfig server{.address = options.listen.empty() ? Address{"127.0.0.1", kStudyPort}
                                                              : parse_address(options.listen),
                            .any_port_will_do = options.listen.empty(),
                            .reach = Reach::kLoopback,
                            .max_connections = 256,
                            .idle_seconds = 1800};
  serve(server, std::move(service),
        [&options](const Address& address) { announce(address, !options.no_open); });
  return cli::kDone;
}

}  // namespace

void add_study_command(cli::Command& program) {
  cli::Command& command = program.subcommand("study", "Open the study board in your browser");
  auto& options = command.state<StudyOptions>();
  command.option("GAME", options.sources, "A game or a file of games to open");
  options.database.add_to(command);
  command
      .option("--listen", options.listen,
              "An address of this machine [127.0.0.1:6464, or a free port]")
      .value_name("HOST:PORT");
  command.flag("--no-open", options.no_open, "Do not open the browser");
  cli::add_encoding_option(command, options.text);
  for (const char* name : {"threads", "hash", "book", "no_book", "eval", "cpu"}) {
    cli::add_search_option(command, options.search, name);
  }
  command.footer("Example: outflank study last-night.pgn");
  command.run([&options] { return run_study(options); });
}

}  // namespace outflank
