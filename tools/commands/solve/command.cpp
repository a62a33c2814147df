// `outflank solve`: proves the score of every position in a file, and checks those that it gives.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iostream>

#include "book/analysis/openings.hpp"
#include "book/analysis/result_text.hpp"
#include "book/io/text.hpp"
#include "engine/rules/notation.hpp"
#include "protocol/json/codec.hpp"
#include "protocol/session/log.hpp"
#include "tools/cli/errors.hpp"
#include "tools/cli/game_sources.hpp"
#include "tools/cli/search_options.hpp"
#include "tools/commands/commands.hpp"
#include "tools/commands/result_words.hpp"
#include "tools/commands/solve/journal.hpp"
#include "tools/commands/solve/problems.hpp"
#include "tools/terminal/interrupt.hpp"
#include "tools/terminal/progress_bar.hpp"
#include "tools/terminal/reader_watch.hpp"

namespace outflank {
namespace solve {
namespace {

constexpr std::string_view kRowFormat = "{:>4} {:>7}  {:<4} {:>6}  {:<5} {:>14} {:>9}  {}";

struct Options {
  SearchOptions search{.threads = cli::core_count()};
  std::vector<std::string> input{};
  TextOptions text{.awaits_answers = true};
  bool wld = false;
  bool json = false;
  std::filesystem::path resume{};
};

Request solving_request(const Options& options) {
  Request request = options.search.query().request;
  request.limits.depth = 1;  // With a depth, a budget can only cut the proof short.
  request.limits.level.reset();
  request.limits.wld_empties = kSquareCount;
  request.limits.exact_empties = options.wld ? 0 : kSquareCount;
  return request;
}

std::string table_rows(std::size_t number, const Position& position, const Result& result) {
  std::string text;
  for (const Line& line : result.lines) {
    const bool first = &line == &result.best();
    const auto once = [first](const auto& value) { return first ? fmt::to_string(value) : ""; };
    text += fmt::format(kRowFormat, once(number), once(position.board.empties()),
                        line.move() ? move_name(*line.move()) : "-", score_text(line),
                        kind_name(line.kind), once(result.nodes),
                        once(fmt::format("{:.3f}", result.seconds)), line_names(line.pv, " "));
    text += '\n';
  }
  return text;
}

class Run {
 public:
  Run(const Options& options, const std::string& argument)
      : options_(options),
        rows_(GameReader::from_argument(spell_out_argument(argument), options.text)),
        counted_rows_(count_rows(argument, options.text)),
        request_(solving_request(options)),
        engine_(options.search.engine_config()) {
    if (!options.resume.empty()) {
      journal_.emplace(options.resume, options.wld, request_.multipv);
    } else {
      reader_watch_.emplace();
    }
  }

  int run() {
    std::optional<ProblemRow> row = read_row();
    if (!options_.json) {
      print(fmt::format(kRowFormat, "#", "empties", "move", "score", "kind", "nodes", "seconds",
                        "line\n"));
    }
    while (row) {
      bar_.update(done_);
      take(*row);
      ++done_;
      row = interrupt_.requested() || !std::cout ? std::nullopt : read_row();
    }
    const std::size_t total = std::max(done_, counted_rows_);
    if (!options_.json) {
      print(fmt::format("{} of {} solved, {} wrong: {} nodes in {:.3f} s, {}\n", solved_, total,
                        wrong_, nodes_, seconds_, rate_text(nodes_, seconds_)));
    }
    if (interrupt_.requested()) {
      return interrupt_.exit_status();
    }
    if (has_bad_rows_) {
      return cli::kBadInput;
    }
    return wrong_ == 0 && solved_ == total ? cli::kDone : cli::kCheckFailed;
  }

 private:
  std::optional<ProblemRow> read_row() {
    try {
      return next_row(rows_);
    } catch (const WaitStopped&) {
      return std::nullopt;
    }
  }

  void take(const ProblemRow& row) {
    const std::string id = std::to_string(done_ + 1);
    if (row.error) {
      has_bad_rows_ = true;
      bar_.print_line(cli::error_line(*row.error));
      print(options_.json ? json::error_reply(id, *row.error) + '\n' : "");
      return;
    }
    const Position& position = row.problem.game.position();
    const Result* earlier = journal_ ? journal_->find(position) : nullptr;
    const Result result = earlier != nullptr ? *earlier : search(position.board);
    nodes_ += result.nodes;
    seconds_ += result.seconds;
    if (journal_ && earlier == nullptr && !result.stopped) {
      journal_->add(position, result);
    }

    print(options_.json ? json::reply(id, position, result, {.with_board = true}) + '\n'
                        : table_rows(done_ + 1, position, result));
    if (result.stopped) {
      bar_.print_line(fmt::format("position {} is not solved: {}", id, progress_text(result)));
      return;
    }
    ++solved_;
    if (const std::string objection = disagreement(row.problem, result); !objection.empty()) {
      ++wrong_;
      bar_.print_line(
          fmt::format("position {} is {}, but {}", id, score_text(result.best()), objection));
    }
  }

  Result search(Board board) {
    ProgressFn progress;
    if (bar_.visible() || logging::enabled(logging::Level::kInfo)) {
      progress = [this](const Result& so_far) {
        const std::string text = progress_text(so_far);
        bar_.update(done_, text);
        logging::info(fmt::format("position {}: {}", done_ + 1, text));
      };
    }
    request_.board = board;
    return engine_.search(request_, interrupt_.token(), progress);
  }

  void print(const std::string& text) {
    bar_.clear();
    std::cout << text << std::flush;
  }

  const Options& options_;
  GameReader rows_;
  const std::size_t counted_rows_;
  Request request_;
  Engine engine_;
  std::optional<Journal> journal_;
  std::optional<ReaderWatch> reader_watch_;  // With a journal, a proof is of use without a reader.
  Interrupt interrupt_;
  ProgressBar bar_{"solve", counted_rows_};

  bool has_bad_rows_ = false;
  std::size_t done_ = 0;
  std::size_t solved_ = 0;
  std::size_t wrong_ = 0;
  std::uint64_t nodes_ = 0;
  double seconds_ = 0;
};

}  // namespace
}  // namespace solve

void add_solve_command(cli::Command& program) {
  cli::Command& command = program.subcommand("solve", "Prove the scores of endgame positions");
  auto& options = command.state<solve::Options>();
  command
      .option("INPUT", options.input,
              "A move list, a board, a file of positions or games, or - for stdin")
      .required();
  command.flag("--wld", options.wld, "Prove only win, draw or loss");
  cli::add_search_option(command, options.search, "multipv");
  command.flag("--json", options.json, "Print one JSON reply for each position, in order");
  command
      .option("--resume", options.resume,
              "Keep each finished solve in this file, and skip those that it has")
      .output(cli::Output::kContinued);
  cli::add_encoding_option(command, options.text);
  cli::add_search_options(command, options.search);
  command.footer(
      "The depth, the thresholds and the book do not apply. It exits with 1 if a score differs\n"
      "from the file's, or if --movetime or --nodes leaves a position unsolved.");
  command.run([&options] {
    const std::string argument = fmt::format("{}", fmt::join(options.input, " "));
    return solve::Run(options, argument).run();
  });
}

}  // namespace outflank
