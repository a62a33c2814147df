// `outflank edax`: takes Edax's flags, and then its place.
#include <algorithm>
#include <cmath>
#include <iostream>
#include <system_error>
#include <utility>

#include "book/io/text.hpp"
#include "protocol/dialects/dialect.hpp"
#include "protocol/dialects/edax/adapter.hpp"
#include "protocol/dialects/edax/display.hpp"
#include "protocol/dialects/edax/levels.hpp"
#include "protocol/net/stdio.hpp"
#include "tools/cli/search_options.hpp"
#include "tools/commands/commands.hpp"
#include "tools/commands/edax/solve.hpp"

namespace outflank {
namespace edax {
namespace {

constexpr std::string_view kUsage =
    "Usage: outflank edax [FLAG...], or the program under a name that contains `edax`\n"
    "  -solve FILE              search each position of the file, and print a table\n"
    "  -cassio, -xboard, -gtp, -nboard   speak that protocol in place of the console\n"
    "  -l, -level N             the depth, and how early to solve; the default is 21\n"
    "  -move-time T             seconds or M:SS for a move\n"
    "  -t, -game-time T         the same for each side's game\n"
    "  -n, -n-tasks N           threads; the default is every core\n"
    "  -h, -hash-table-size N   a hash table of 2^N entries of 27 bytes\n"
    "  -q, -vv, -verbose N      say less or more\n"
    "  -book-file FILE          an Edax book, which is never written; the default is "
    "data/book.dat\n"
    "  -book-usage on|off, -book-randomness DISCS, -ponder on|off, -mode N\n"
    "  -repeat GAMES, -auto-swap on|off, -auto-start on|off, -auto-quit on|off\n"
    "  -o, -option-file FILE    read options from it, as from edax.ini\n"
    "  -v, -version";

struct Launch {
  Options options{};
  Dialect dialect = Dialect::kEdax;
  std::optional<std::string> problem_file{};
};

void refuse_other_job(std::string_view flag) {
  for (const auto& [job, ours] :
       {std::pair{"ggs", "ggs"}, {"bench", "bench"}, {"count", "perft"}, {"wtest", "review"}}) {
    if (flag == job) {
      throw Error(ErrorCode::kBadUsage,
                  std::string("in place of -") + job + ", run `outflank " + ours + "`");
    }
  }
}

// Like Edax, it goes on after a bad value.
template <class Step>
void warning_of_errors(const Step& step) {
  try {
    step();
  } catch (const Error& error) {
    warn(error);
  }
}

// Nothing if there is a flag that it does not know.
std::optional<Launch> read_flags(const std::vector<std::string>& arguments) {
  Launch launch;
  if (std::error_code ignored; std::filesystem::exists("edax.ini", ignored)) {
    warning_of_errors([&] { read_option_file(launch.options, "edax.ini"); });
  }
  for (auto next = arguments.begin(); next != arguments.end(); ++next) {
    const std::string_view flag = without_dashes(*next);
    const bool has_more = next + 1 != arguments.end();
    const std::optional<int> values = option_values(flag);
    refuse_other_job(flag);
    if (flag == "v" || flag == "version") {
      std::cerr << version_line() << std::flush;
    } else if (const std::optional<Dialect> dialect = find_dialect(flag)) {
      launch.dialect = *dialect;
    } else if (flag == "solve" && has_more) {
      launch.problem_file = *++next;
    } else if (values == 0 || (values == 1 && has_more)) {
      const std::string value = values == 0 ? "" : *++next;
      warning_of_errors([&] { set_option(launch.options, flag, value); });
    } else {
      std::cerr << kUsage << '\n';
      if (flag != "help" && flag != "?") {
        std::cerr << excerpt(*next) << " is not a flag, or lacks its value\n";
      }
      return std::nullopt;
    }
  }
  return launch;
}

EngineConfig engine_config_for(const Options& options) {
  constexpr double kMegabytesAnEntry = 27.0 / (1 << 20);
  const int cores = cli::core_count();
  return {.threads = options.threads > 0 ? std::min(options.threads, cores) : cores,
          .hash_mb = std::ldexp(kMegabytesAnEntry, options.hash_bits)};
}

ServiceConfig service_config_for(const Launch& launch) {
  const auto adapter = std::make_shared<Adapter>(launch.options);
  // Without the user's book there is none, or a low level would be stronger than Edax's.
  ServiceConfig config{.pool = {.engine = engine_config_for(launch.options)},
                       .book = {.enabled = false},
                       .dialect = launch.dialect,
                       .ponder = launch.options.ponder,
                       .adapter = adapter};
  Limits& limits = config.defaults.request.limits;
  if (launch.dialect == Dialect::kEdax) {
    limits.level = launch.options.level.value_or(kDefaultLevel);
    config.ponder = true;  // The console has its own switch.
  } else if (launch.dialect != Dialect::kCassio) {
    limits.level = launch.options.level;
    limits.movetime = launch.options.move_seconds;
  }
  if (launch.dialect != Dialect::kCassio) {
    adapter->open_book();  // Now, so that no clock runs meanwhile.
  }
  return config;
}

int take_edax_place(const std::vector<std::string>& arguments) {
  const std::optional<Launch> launch = read_flags(arguments);
  if (!launch) {
    return cli::kDone;  // python-edax relies on that status.
  }
  if (!launch->problem_file) {
    converse_on_stdio(service_config_for(*launch));
    return cli::kDone;
  }
  if (launch->options.verbosity > 0) {
    std::cerr << version_line() << std::flush;
  }
  return solve_file(*launch->problem_file, launch->options, engine_config_for(launch->options));
}

}  // namespace
}  // namespace edax

void add_edax_command(cli::Command& program) {
  cli::Command& command =
      program.subcommand("edax", "Take the place of Edax, with its flags, console and book");
  command.footer(std::string(edax::kUsage));
  command.stand_in = edax::take_edax_place;
}

}  // namespace outflank
