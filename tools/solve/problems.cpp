#include "tools/solve/problems.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "book/board_text.hpp"
#include "book/input.hpp"
#include "book/move_list.hpp"
#include "book/text.hpp"
#include "engine/notation.hpp"

namespace outflank::solve {
namespace {

constexpr std::size_t kMaxRows = 10'000'000;

bool is_move_list(std::string_view text) {
  return !looks_like_board(text) && !scan_move_list(text).moves.empty();
}

std::optional<Problem> parse_problem(std::string_view text) {
  text = trim(text);
  if (!text.empty() && (is_letter(text[0]) || is_digit(text[0])) && is_move_list(text)) {
    return Problem{.position = parse_move_list(text).position()};
  }
  return parse_obf_line(text);
}

bool agrees(const Line& line, int known) {
  return line.kind == Kind::kWld ? (line.score <=> 0.0) == (known <=> 0) : line.score == known;
}

}  // namespace

std::vector<Row> read_rows(const std::string& argument) {
  std::error_code ignored;
  const bool is_position = looks_like_board(argument) ||
                           (is_move_list(argument) && scan_move_list(argument).unread.empty());
  if (is_position && !std::filesystem::exists(argument, ignored)) {
    return {Row{parse_problem(argument).value()}};
  }
  ByteInput bytes{std::filesystem::path(argument)};
  TextInput input(bytes);
  std::vector<Row> rows;
  for (std::size_t number = 1; const std::optional<std::string> line = input.read_line();
       ++number) {
    try {
      if (std::optional<Problem> problem = parse_problem(*line)) {
        rows.push_back({std::move(*problem)});
      }
    } catch (const InputError& error) {
      rows.push_back({.error = InputError(error.code(), fmt::format("{}:{}: {}", input.name(),
                                                                    number, error.what()))});
    }
    if (rows.size() > kMaxRows) {
      throw InputError("too_large",
                       fmt::format("{} has over {} positions", input.name(), kMaxRows));
    }
  }
  if (rows.empty()) {
    throw InputError("bad_file", input.name() + " has no positions");
  }
  return rows;
}

std::string disagreement(const Problem& problem, const Result& result) {
  if (problem.answers.empty()) {
    return "";
  }
  if (const int best = problem.answers.front().score; !agrees(result.best(), best)) {
    return fmt::format("the file has {:+}", best);
  }
  for (const Line& line : result.lines) {
    const auto known =
        std::ranges::find(problem.answers, line.move().value_or(kPass), &ScoredMove::move);
    if (known != problem.answers.end() && !agrees(line, known->score)) {
      return fmt::format("the file has {:+} for {}", known->score, move_name(known->move));
    }
  }
  return "";
}

}  // namespace outflank::solve
