// `outflank rate`: one engine's Elo on the ladder of skills and levels.
#include <iostream>

#include "book/io/file.hpp"
#include "protocol/json/limits.hpp"
#include "tools/commands/commands.hpp"
#include "tools/match/archive.hpp"
#include "tools/match/rating/rating_report.hpp"
#include "tools/terminal/interrupt.hpp"

namespace outflank {
namespace match {
namespace {

constexpr const char* kRateHelp =
    R"(SPEC names the engine as in `outflank match`: nboard:COMMAND, gtp:COMMAND or edax:COMMAND.
A limit goes before it: depth=, nodes=, movetime= or clock=, followed by a comma.
The rating is on a ladder of Outflank's skills and levels, on which skill 0 has 0 Elo.

  outflank rate 'nboard:python3 bot.py'
  outflank rate 'depth=4,gtp:./my-engine' --games 1000 --out rating)";

struct RateOptions {
  MatchConfig config{.games = 200, .extend = true};
  std::string engine;
  std::optional<double> timeout;
  bool json = false;
};

int run_rate_command(const RateOptions& options) {
  MatchConfig config = options.config;
  config.engines = {parse_engine_spec(options.engine)};
  config.set_timeout(options.timeout);
  fit_to_folder(config);
  survive_broken_pipes();
  const Interrupt interrupt;
  const RatingRun run = rate_engine(config, interrupt.token());
  std::cout << (options.json ? rating_json : rating_report)(config.engines[0].name, run);
  if (run.finished) {
    return cli::kDone;
  }
  std::cerr << (config.folder.empty() ? "stopped\n" : "stopped; the same command resumes\n");
  return interrupt.exit_status();
}

}  // namespace
}  // namespace match

void add_rate_command(cli::Command& program) {
  cli::Command& command = program.subcommand("rate", "Measure an engine's rating in Elo");
  auto& options = command.state<match::RateOptions>();
  command.option("SPEC", options.engine, "The engine").required();
  command.option("--games", options.config.games, "Four times as many halve the interval")
      .range(1, match::kMaxRatingGames);
  command.option("--out", options.config.folder, "A folder for the games; the same one resumes")
      .output(cli::Output::kContinued)
      .value_name("DIR");
  command.option("--seed", options.config.seed, "Decides the order of the openings");
  command.option("--timeout", options.timeout, "Seconds to wait for one reply [60]")
      .range(match::kShortestTime, kMaxSeconds)
      .value_name("S");
  command.flag("--json", options.json, "Print the result as one JSON object");
  command.footer(match::kRateHelp);
  command.run([&options] { return match::run_rate_command(options); });
}

}  // namespace outflank
