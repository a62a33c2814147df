// outflank book build and learn: the subcommands that search.
#include <fmt/format.h>

#include <iostream>

#include "book/opening/builder.hpp"
#include "book/opening/learn.hpp"
#include "book/opening/save_clock.hpp"
#include "engine/rules/error.hpp"
#include "engine/rules/notation.hpp"
#include "protocol/json/limits.hpp"
#include "tools/cli/game_sources.hpp"
#include "tools/cli/search_options.hpp"
#include "tools/commands/book/subcommands.hpp"
#include "tools/terminal/interrupt.hpp"
#include "tools/terminal/progress_bar.hpp"

namespace outflank::book_command {
namespace {

struct GrowOptions {
  SearchOptions search{.threads = cli::core_count()};
  std::filesystem::path out{};
  std::vector<std::string> sources{};
  TextOptions text{};

  void add_to(cli::Command& command) {
    command.option("-o,--out", out, "The book to make or to add to; --book is the same")
        .output(cli::Output::kContinued);
    cli::add_encoding_option(command, text);
    cli::add_search_options(command, search);
    command.overrides("--out", {"--book"});
    command.overrides("--book", {"--out"});
  }

  Request request() const {
    if (!search.defaults.style.preset.empty()) {
      throw Error(ErrorCode::kBadValue,
                  "a preset cannot value a book; use --eval classic and --depth");
    }
    return search.query().request;
  }

  std::filesystem::path path() const {
    if (out.empty() == search.book.empty() && (out.empty() || out != search.book)) {
      throw Error(ErrorCode::kBadValue, "name one book to write, with --out BOOK.json");
    }
    return out.empty() ? search.book : out;
  }
};

struct BuildArguments {
  GrowOptions common;
  Growth growth;
  std::uint64_t positions = Growth{}.positions;
  std::optional<double> seconds;
};

int build(const BuildArguments& arguments) {
  const GrowOptions& common = arguments.common;
  const std::filesystem::path path = common.path();
  BuildOptions options{arguments.growth, common.request(), common.search.engine_config(),
                       arguments.seconds};
  options.growth.positions = arguments.positions;
  const auto add_root = [&options](GameRecord& record) {
    check_standard_start(record.game);
    cli::cut_game(record.game, options.growth.plies);
    options.growth.roots.push_back(transcript(record.game.moves()));
    return true;
  };
  if (!cli::for_each_game(common.sources, common.text, add_root)) {
    return cli::kBadInput;
  }
  const Interrupt interrupt;
  std::optional<ProgressBar> bar;
  const BuildProgress done =
      build_book(path, options, interrupt.token(), [&](const BuildProgress& now) {
        if (!bar) {
          bar.emplace("positions", arguments.positions, now.positions);
        }
        bar->update(now.positions, fmt::format("{} searches", now.searches));
      });
  bar.reset();
  std::cerr << fmt::format("{}: {} positions, after {} searches\n", path.string(), done.positions,
                           done.searches);
  return interrupt.requested() ? interrupt.exit_status() : cli::kDone;
}

int learn(const GrowOptions& options) {
  const std::filesystem::path path = options.path();
  const Request request = options.request();
  auto book = std::make_shared<const Book>(read_book_file_if_any(path));
  Engine engine(options.search.engine_config());
  const Interrupt interrupt;
  ProgressBar bar("games", 0);
  Learner learner(book, engine, request);
  const auto save = [&] {
    if (std::vector<BookLine> lines = learner.take_new_lines(); !lines.empty()) {
      book = add_to_book_file(path, std::move(lines));
    }
  };
  SaveClock saves;
  const bool all_good = cli::for_each_game(options.sources, options.text, [&](GameRecord& record) {
    learner.study(record.game, interrupt.token());
    saves.run_if_due(save);
    bar.advance();
    return !interrupt.requested();
  });
  save();
  bar.clear();
  print_size(*book);
  return interrupt.requested() ? interrupt.exit_status() : all_good ? cli::kDone : cli::kBadInput;
}

}  // namespace

void add_build(cli::Command& book) {
  cli::Command& command =
      book.subcommand("build", "Grow a book by search, deepest where play is best");
  auto& arguments = command.state<BuildArguments>();
  Growth& growth = arguments.growth;
  command.option("LINES", arguments.common.sources,
                 "Moves, or files of them, to grow from [the start]");
  command.option("--positions", arguments.positions, "Stop when the book holds N positions")
      .range(1, kMaxBookLines);
  command.option("--seconds", arguments.seconds, "Stop after this long").range(0, kMaxSeconds);
  command.option("--plies", growth.plies, "Grow no line past N moves").range(1, kSquareCount);
  command.option("--ply-cost", growth.ply_cost, "More makes the book wide, less makes it deep")
      .range(0, kMaxDiscs)
      .value_name("DISCS");
  command.option("--wide", growth.wide_plies, "Cover even poor openings of up to N moves")
      .range(0, kSquareCount);
  arguments.common.add_to(command);
  command.footer(
      "The same command again goes on where it stopped.\n"
      "Example: outflank book build f5d6c3d3c4 --out tiger.json --level 14 --positions 500");
  command.run([&arguments] { return build(arguments); });
}

void add_learn(cli::Command& book) {
  cli::Command& command =
      book.subcommand("learn", "Value played games, so that a loss is not repeated");
  auto& options = command.state<GrowOptions>();
  command.option("GAMES", options.sources, "Moves, files of games, or - for stdin").required();
  options.add_to(command);
  command.run([&options] { return learn(options); });
}

}  // namespace outflank::book_command
