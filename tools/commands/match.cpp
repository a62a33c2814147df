// `outflank match`: its options, and which of its jobs they ask for.
#include <fmt/format.h>

#include <algorithm>
#include <iostream>

#include "book/io/file.hpp"
#include "engine/request.hpp"
#include "engine/rules/error.hpp"
#include "protocol/client/check/check.hpp"
#include "protocol/json/limits.hpp"
#include "tools/cli/game_sources.hpp"
#include "tools/commands/commands.hpp"
#include "tools/match/archive.hpp"
#include "tools/match/opening_maker.hpp"
#include "tools/match/openings.hpp"
#include "tools/match/report.hpp"
#include "tools/match/runner.hpp"
#include "tools/terminal/interrupt.hpp"
#include "tools/terminal/progress_bar.hpp"

namespace outflank {
namespace match {
namespace {

constexpr std::uint64_t kDefaultGames = 100;
constexpr std::uint64_t kDefaultSprtGames = 100'000;
constexpr double kDefaultCheckTimeout = 10;

constexpr const char* kMatchHelp =
    R"(SPEC is nboard:COMMAND, gtp:COMMAND or edax:COMMAND; the command may be tcp://HOST:PORT.
rung:skill-3 and rung:level-4 are built-in opponents, from the ladder of `outflank rate`.
Settings for that engine alone go before it, each followed by a comma: name=, dir=, depth=,
nodes=, movetime=, clock=, limits=none, token-file=. An engine with a limit of its own takes
none of the match's.

  outflank match --engine 'name=New,nboard:./new' --engine 'name=Old,nboard:./old' \
      --clock 10+0.1 --sprt 0,5 --concurrency 4 --out new-old
  outflank match --report new-old
  outflank match --check 'gtp:./my-engine')";

struct MatchOptions {
  MatchConfig config;
  std::vector<std::string> engines;
  std::optional<std::uint64_t> games;
  std::optional<std::string> clock;
  std::optional<std::string> sprt;
  std::optional<double> timeout;
  std::optional<std::string> check;
  std::filesystem::path report;
  std::optional<std::uint64_t> make_openings;
  bool json = false;
};

void require_usage(bool holds, const std::string& message) {
  if (!holds) {
    throw Error(ErrorCode::kBadUsage, message);
  }
}

MatchConfig complete_config(const MatchOptions& options) {
  MatchConfig config = options.config;
  require_usage(options.engines.size() >= 2 && options.engines.size() <= kMaxEngines,
                fmt::format("a match needs --engine from 2 to {} times", kMaxEngines));
  require_usage(!config.folder.empty(), "a match needs --out, the folder for its games");
  std::ranges::transform(options.engines, std::back_inserter(config.engines), parse_engine_spec);
  if (options.clock) {
    config.limits.clock = parse_time_control(*options.clock);
  }
  config.limits.validate();
  if (options.sprt) {
    require_usage(
        config.engines.size() == 2 || config.gauntlet,
        "--sprt compares exactly two engines, or with --gauntlet the first with all others");
    config.sprt = parse_sprt(*options.sprt);
  }
  config.games = options.games.value_or(config.sprt ? kDefaultSprtGames : kDefaultGames);
  config.set_timeout(options.timeout);
  fit_to_folder(config);
  return config;
}

void print_report(const MatchConfig& config, const Standings& standings, bool json) {
  std::cout << (json ? json_report(config, standings) : text_report(config, standings));
  if (json) {
    std::cerr << repeats_note(standings);
  }
}

int report_again(const MatchOptions& options) {
  const auto [config, standings] = read_match(options.report);
  print_report(config, standings, options.json);
  if (!standings.is_complete()) {
    std::cerr << "the match is not over; its own command resumes it\n";
  }
  return cli::kDone;
}

int play_match(const MatchOptions& options, const Interrupt& interrupt) {
  const MatchConfig config = complete_config(options);
  const Standings standings = run_match(config, interrupt.token());
  print_report(config, standings, options.json);
  if (standings.is_complete()) {
    return cli::kDone;
  }
  std::cerr << "stopped; the same command resumes the match\n";
  return interrupt.exit_status();
}

int check_one_engine(const MatchOptions& options, const Interrupt& interrupt) {
  std::vector<EngineSpec> engine{parse_engine_spec(*options.check)};
  give_unique_names(engine);
  try {
    std::optional<ProgressBar> bar;
    const auto show_progress = [&bar](std::size_t /*done*/, std::size_t rules) {
      (bar ? *bar : bar.emplace("check", rules)).advance();
    };
    const std::vector<Finding> findings =
        check_engine(engine[0], options.timeout.value_or(kDefaultCheckTimeout), interrupt.token(),
                     show_progress);
    bar.reset();
    std::cout << (options.json ? findings_json(findings) : findings_text(findings));
    return count_departures(findings) == 0 ? cli::kDone : cli::kCheckFailed;
  } catch (const Cancelled&) {
    return interrupt.exit_status();
  }
}

int print_openings(const MatchOptions& options, const Interrupt& interrupt) {
  OpeningRecipe recipe{.count = *options.make_openings,
                       .seed = options.config.seed,
                       .threads = options.config.concurrency};
  recipe.depth = options.config.limits.depth.value_or(recipe.depth);
  std::cout << make_openings(recipe, interrupt.token());
  return interrupt.exit_status();
}

int run_match_command(const MatchOptions& options) {
  require_usage(!options.check || !options.make_openings,
                "--check and --make-openings are separate jobs");
  if (!options.report.empty()) {
    require_usage(!options.check && !options.make_openings, "--report is a separate job");
    return report_again(options);
  }
  survive_broken_pipes();  // A dead engine must be an error that can be handled.
  const Interrupt interrupt;
  if (options.check) {
    return check_one_engine(options, interrupt);
  }
  return options.make_openings ? print_openings(options, interrupt)
                               : play_match(options, interrupt);
}

}  // namespace
}  // namespace match

void add_match_command(cli::Command& program) {
  cli::Command& command = program.subcommand("match", "Referee a tournament between engines");
  auto& options = command.state<match::MatchOptions>();
  match::MatchConfig& config = options.config;
  command.option("--engines,--engine", options.engines, "An engine; give two or more")
      .value_name("SPEC");
  command.option("--out", config.folder, "The folder for games and logs; the same one resumes")
      .output(cli::Output::kContinued)
      .value_name("DIR");
  command.option("--games", options.games, "For each two engines [100; 100000 with --sprt]")
      .range(1, match::kMaxMatchGames);
  command.flag("--gauntlet", config.gauntlet, "Only the first engine meets the others");
  command.option("--depth", config.limits.depth, "The depth to search").range(1, kMaxDepth);
  command.option("--nodes", config.limits.nodes, "Nodes for each move").range(1, kMaxNodes);
  command.option("--movetime", config.limits.movetime, "Seconds for each move")
      .range(match::kShortestTime, kMaxSeconds)
      .value_name("S");
  command.option("--clock", options.clock, "Seconds for the game and added for each move: 60+0.5")
      .value_name("S+S");
  command.option("--margin", config.margin, "Seconds by which a movetime or clock may be overrun")
      .range(0, kMaxSeconds)
      .value_name("S");
  command
      .option("--timeout", options.timeout, "Seconds to wait for one reply [60; 10 with --check]")
      .range(match::kShortestTime, kMaxSeconds)
      .value_name("S");
  command.option("--openings", config.openings, "Move lists or boards, one a line [built in]");
  cli::add_encoding_option(command, config.openings_text);
  command.option("--seed", config.seed, "Decides the order of the openings");
  command.option("--concurrency", config.concurrency, "Games at a time")
      .range(1, match::kMaxConcurrency);
  command.option("--sprt", options.sprt, "Stop once the first engine's lead in Elo is decided: 0,5")
      .value_name("ELO0,ELO1[,ALPHA,BETA]");
  command.flag("--extend", config.extend,
               "Add games, or engines at the end, to the folder's match");
  command.flag("--json", options.json, "Print the result as one JSON object");
  command.option("--report", options.report, "Instead, print the report of a folder's match")
      .value_name("DIR");
  command
      .option("--check", options.check, "Instead, test where an engine departs from its protocol")
      .value_name("SPEC");
  command.option("--make-openings", options.make_openings, "Instead, print N balanced openings")
      .range(1, match::kMaxOpenings);
  command.overrides("--clock", {"--movetime"});
  command.overrides("--movetime", {"--clock"});
  for (const char* job : {"--engine", "--check", "--make-openings", "--report"}) {
    command.overrides(job, {"--check", "--make-openings", "--report"});
  }
  command.footer(match::kMatchHelp);
  command.run([&options] { return match::run_match_command(options); });
}

}  // namespace outflank
