// `outflank analyse`: the best moves of one position, or of every position in a file.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <iostream>

#include "book/analysis/explanation.hpp"
#include "book/analysis/openings.hpp"
#include "book/analysis/result_text.hpp"
#include "book/games/game_reader.hpp"
#include "book/io/file.hpp"
#include "book/io/text.hpp"
#include "book/opening/book.hpp"
#include "engine/rules/error.hpp"
#include "engine/rules/notation.hpp"
#include "protocol/json/codec.hpp"
#include "tools/cli/errors.hpp"
#include "tools/cli/game_sources.hpp"
#include "tools/cli/search_options.hpp"
#include "tools/commands/analyse_tris.hpp"
#include "tools/commands/commands.hpp"
#include "tools/commands/result_words.hpp"
#include "tools/terminal/interrupt.hpp"
#include "tools/terminal/progress_bar.hpp"
#include "tools/terminal/reader_watch.hpp"

namespace outflank {
namespace {

struct AnalyseOptions {
  SearchOptions search{.least_depth = 0};
  std::vector<std::string> input{};  // Several words if a board or a move list was not quoted.
  TextOptions text{.awaits_answers = true};
  std::string game = "othello";
  bool json = false;
};

std::string analysis_text(const Position& position, std::string_view opening,
                          const Result& result) {
  std::string text = board_drawing(position) + position_summary(position);
  text += opening.empty() ? "\n" : ". " + printable(opening) + "\n";
  if (position.board.is_over()) {
    return text;
  }
  for (const Line& line : result.lines) {
    text += fmt::format("{:<4} {:>6}  {:<18}  {}\n", move_name(line.pv.front()), score_text(line),
                        certainty_text(line), line_names(line.pv, " "));
  }
  return text + fmt::format("{} nodes in {:.3f} s\n", result.nodes, result.seconds);
}

// Whoever names an evaluation wants to see what it says, and the built-in book's scores come from
// the built-in network. A book that the user names is used, and so is a preset's own.
Query analysis_query(const SearchOptions& search) {
  Query query = search.query();
  if (search.eval != "trained" && search.book.empty() && query.style.preset.empty()) {
    query.use_book = false;
  }
  return query;
}

class Analysis {
 public:
  explicit Analysis(const AnalyseOptions& options)
      : options_(options),
        query_(analysis_query(options.search)),
        analyst_(options.search.book_options()),
        engine_(options.search.engine_config()) {}

  // A bad row is reported in its place, and the rest go on.
  int run(const std::string& argument) {
    GameReader reader =
        trim(argument).empty()
            ? GameReader("", board_text(Position{}))
            : GameReader::from_argument(spell_out_argument(argument, analyst_.book().get()),
                                        options_.text);
    int status = cli::kDone;
    for (row_ = 1; !interrupt_.requested() && std::cout; ++row_) {
      try {
        const std::optional<GameRecord> record = reader.next();
        if (!record) {
          break;
        }
        analyse(record->game.position());
      } catch (const Error& error) {
        status = cli::kBadInput;
        bar_.print_line(cli::error_line(error));
        if (options_.json) {
          print(json::error_reply(std::to_string(row_), error) + '\n');
        }
      }
      bar_.update(row_);
    }
    return interrupt_.requested() ? interrupt_.exit_status() : status;
  }

 private:
  void analyse(const Position& position) {
    ProgressFn progress;
    if (bar_.visible()) {
      progress = [this](const Result& so_far) { bar_.update(row_ - 1, progress_text(so_far)); };
    }
    query_.request.board = position.board;
    const Result result = analyst_.answer(engine_, query_, interrupt_.token(), progress);
    const std::vector<ClassicTerm> terms = explain(query_);
    if (options_.json) {
      const json::Extras extras{.with_board = true, .terms = terms};
      print(json::reply(std::to_string(row_), position, result, extras) + '\n');
    } else {
      print((row_ > 1 ? "\n" : "") +
            analysis_text(position, analyst_.book()->name(position.board), result) +
            (terms.empty() ? "" : "\n" + explanation_text(terms, position.side)));
    }
  }

  void print(const std::string& text) {
    if (output_is_terminal_) {
      bar_.clear();
    }
    std::cout << text << std::flush;
  }

  const AnalyseOptions& options_;
  const bool output_is_terminal_ = is_terminal(Stream::kOutput);
  Query query_;
  Analyst analyst_;
  Engine engine_;
  Interrupt interrupt_;
  ReaderWatch reader_watch_;
  ProgressBar bar_{"positions", 0};
  std::uint64_t row_ = 0;
};

int run_analyse(const AnalyseOptions& options) {
  const std::string argument = fmt::format("{}", fmt::join(options.input, " "));
  if (options.game == "tris") {
    return tris::analyse(argument, options.text, options.search.defaults.request.multipv,
                         options.json);
  }
  return Analysis(options).run(argument);
}

}  // namespace

void add_analyse_command(cli::Command& program) {
  cli::Command& command = program.subcommand("analyse", "Show the best moves of positions");
  auto& options = command.state<AnalyseOptions>();
  command.option("INPUT", options.input,
                 "Moves, a board, an opening's name, a file of games, or - for stdin [the start]");
  command.option("--game", options.game, "The game").choices({"othello", "tris"});
  cli::add_search_option(command, options.search, "multipv");
  command.flag("--json", options.json, "Print one JSON reply for each position");
  cli::add_encoding_option(command, options.text);
  cli::add_search_options(command, options.search);
  command.footer("Example: outflank analyse f5d6c3 --multipv 3");
  command.run([&options] { return run_analyse(options); });
}

}  // namespace outflank
