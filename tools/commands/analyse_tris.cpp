#include "tools/commands/analyse_tris.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <iostream>
#include <system_error>

#include "book/io/input.hpp"
#include "book/io/json.hpp"
#include "book/io/text.hpp"
#include "engine/rules/error.hpp"
#include "protocol/json/codec.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/errors.hpp"
#include "tools/play/line_mode.hpp"
#include "tools/play/tris_session.hpp"

namespace outflank::tris {
namespace {

struct PerfectLine {
  std::vector<std::string> keys;  // To the end of the game.
  int score;
};

// As for Othello, a finished game has one line, without moves.
std::vector<PerfectLine> perfect_lines(Grid grid, int multipv) {
  if (grid.is_over()) {
    return {{{}, grid.final_score()}};
  }
  std::vector<PerfectLine> lines;
  for (const RatedMove& rated : rate_moves(grid)) {
    if (std::ssize(lines) < multipv) {
      std::vector<std::string> keys = perfect_lines(grid.after(rated.move), 1).front().keys;
      keys.insert(keys.begin(), key_name(rated.move));
      lines.push_back({std::move(keys), rated.score});
    }
  }
  return lines;
}

void to_json(Json& object, const PerfectLine& line) {
  object["move"] = line.keys.empty() ? Json() : Json(line.keys.front());
  object["score"] = line.score;
  object["kind"] = "exact";
  object["depth"] = line.keys.size();
  object["pv"] = line.keys;
}

std::string json_answer(int id, Grid grid, int multipv) {
  const std::vector<PerfectLine> lines = perfect_lines(grid, multipv);
  Json answer{{"id", id}, {"side", lower_case(mark_name(grid.side()))}};
  to_json(answer, lines.front());
  answer["lines"] = lines;
  return json_line(answer);
}

std::string text_answer(std::span<const Move> moves, int multipv) {
  const Grid grid = grid_after(moves);
  std::string text = play::plain_diagram(play::tris_view(moves));
  if (grid.is_over()) {
    return text + result_sentence(grid);
  }
  text += mark_name(grid.side()) + " to move";
  for (const PerfectLine& line : perfect_lines(grid, multipv)) {
    text += fmt::format("\n{}  {:>2}  {:<6}  {}", line.keys.front(), line.score,
                        outcome_name(line.score), fmt::join(line.keys, " "));
  }
  return text;
}

}  // namespace

int analyse(const std::string& argument, const TextOptions& options, int multipv, bool as_json) {
  int id = 0;
  const auto answer = [&](std::string_view keys) {
    ++id;
    const std::vector<Move> moves = parse_keys(keys);
    std::cout << (as_json ? json_answer(id, grid_after(moves), multipv)
                          : text_answer(moves, multipv))
              << std::endl;
  };
  if (std::error_code ignored; argument != "-" && !std::filesystem::exists(argument, ignored)) {
    answer(argument);
    return cli::kDone;
  }
  ByteInput bytes{std::filesystem::path(argument)};
  TextInput text(bytes, options);
  int status = cli::kDone;
  for (int number = 1; const std::optional<std::string> line = text.read_line(); ++number) {
    try {
      if (!trim(*line).empty() && !trim(*line).starts_with('#')) {
        answer(*line);
      }
    } catch (const Error& error) {
      status = cli::kBadInput;
      cli::print_error(error.within(fmt::format("{}:{}", text.name(), number)));
      std::cout << (as_json ? json::error_reply(std::to_string(id), error) + '\n' : "");
    }
  }
  return status;
}

}  // namespace outflank::tris
