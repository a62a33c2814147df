#include "tools/commands/edax/solve.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>

#include "book/games/game_reader.hpp"
#include "book/io/text.hpp"
#include "protocol/dialects/edax/display.hpp"
#include "protocol/dialects/edax/levels.hpp"
#include "protocol/dialects/terms.hpp"
#include "tools/cli/command.hpp"

namespace outflank::edax {
namespace {

constexpr int kIndexColumns = 4;

// What the file's own scores say of the results.
class Marker {
 public:
  // Returns the note that follows the row.
  std::string mark(const GameRecord& problem, const Result& result) {
    ++positions_;
    nodes_ += result.nodes;
    seconds_ += result.seconds;
    if (problem.answers.empty()) {
      has_unscored_ = true;
      return "";
    }
    const ScoredMove best = problem.answers.front();
    const int score = whole_discs(result.best());
    const auto played =
        std::ranges::find(problem.answers, result.best().move().value_or(kPass), &ScoredMove::move);
    const int loss = played == problem.answers.end() ? 0 : best.score - played->score;
    wrong_scores_ += score != best.score ? 1 : 0;
    score_error_ += std::abs(score - best.score);
    wrong_moves_ += loss > 0 ? 1 : 0;
    move_error_ += loss;
    if (loss > 0) {
      return fmt::format(" Erroneous move: {} expected, with score {:+}, error = {:+}",
                         shown_move(best.move), best.score, loss);
    }
    return score == best.score ? " " : fmt::format(" Erroneous score: {:+} expected", best.score);
  }

  // python-edax counts lines from the end, and relies on the second for a file of bare boards.
  std::string totals(const std::string& file) const {
    constexpr std::size_t kLongestName = 30;
    std::string text = fmt::format("{:.{}}: {} nodes in {}", printable(file), kLongestName, nodes_,
                                   shown_time(seconds_));
    if (const double speed = nodes_per_second(nodes_, seconds_); speed > 0) {
      text += fmt::format(" ({:8.0f} nodes/s).", speed);
    }
    if (has_unscored_) {
      text += fmt::format(
          "\n{} positions; {} erroneous move; {} erroneous score; mean absolute score error = "
          "{:.3f}; mean absolute move error = {:.3f}",
          positions_, wrong_moves_, wrong_scores_, score_error_ / positions_,
          move_error_ / positions_);
    }
    return text + '\n';
  }

 private:
  int positions_ = 0;
  std::uint64_t nodes_ = 0;
  double seconds_ = 0;
  bool has_unscored_ = false;
  int wrong_scores_ = 0;
  int wrong_moves_ = 0;
  double score_error_ = 0;
  double move_error_ = 0;
};

Request request_for(Board board, const Options& options) {
  Request request{.board = board, .limits = {.movetime = options.move_seconds}};
  if (options.game_seconds) {
    request.limits.clock = Clock{.remaining = *options.game_seconds};
  }
  if (options.depth) {
    limit_to_depth(request.limits, *options.depth);
  } else {
    limit_to_level(request.limits, options.level.value_or(kDefaultLevel), board.empties());
  }
  return request;
}

// Warns of a bad position, and goes on to the next. Throws Error if the file itself is at fault.
std::optional<GameRecord> next_problem(GameReader& reader) {
  for (;;) {
    try {
      return reader.next();
    } catch (const Error& error) {
      if (error.code() == ErrorCode::kIoError || error.code() == ErrorCode::kBadFile) {
        throw;
      }
      warn(error);
    }
  }
}

void solve_problem(Engine& engine, const GameRecord& problem, int number, const Options& options,
                   Marker& marker) {
  const Position& position = problem.game.position();
  const auto row_of = [&](const Result& result) {
    return result_row(result, result.best(), position, options);
  };
  ProgressFn progress;
  if (options.verbosity > 1) {
    std::cout << fmt::format("\n*** problem # {} ***\n\n{}\n{}\n{}\n", number,
                             problem_drawing(position), kTableHeader, kTableRule);
    progress = [&](const Result& so_far) { std::cout << row_of(so_far) << '\n' << std::flush; };
  }
  const Result result = engine.search(request_for(position.board, options), {}, progress);
  const std::string note = marker.mark(problem, result);
  if (options.verbosity > 1) {
    std::cout << fmt::format("{}\n{}\n{}\n", row_of(result), note, kTableRule);
  } else if (options.verbosity == 1) {
    std::cout << fmt::format("{:3}|{}{}\n", number, row_of(result), note);
  }
}

void print_table(const std::string& file, const Options& options, Engine& engine) {
  // Not every system has that name for the standard input.
  GameReader reader(std::filesystem::path(file == "/dev/stdin" ? "-" : file),
                    {.awaits_answers = true});
  Marker marker;
  if (options.verbosity == 1) {
    std::cout << fmt::format(" # |{}\n---+{}\n", kTableHeader, kTableRule);
  }
  for (int number = 1; std::cout.flush(); ++number) {
    const std::optional<GameRecord> problem = next_problem(reader);
    if (!problem) {
      break;
    }
    solve_problem(engine, *problem, number, options, marker);
  }
  if (options.verbosity == 1) {
    std::cout << kTableRule << '\n';
  }
  std::cout << marker.totals(file);
}

}  // namespace

int solve_file(const std::string& file, Options options, const EngineConfig& config) {
  options.width -= kIndexColumns;
  Engine engine(config);
  try {
    print_table(file, options, engine);
  } catch (const Error& error) {
    warn(error);
    return cli::kCheckFailed;
  }
  return cli::kDone;
}

}  // namespace outflank::edax
