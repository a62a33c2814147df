#include "tools/solve/problems.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "book/board_text.hpp"
#include "book/io/text.hpp"
#include "book/move_list.hpp"
#include "engine/notation.hpp"

namespace outflank::solve {
namespace {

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

ByteInput open_rows(const std::string& argument) {
  std::error_code ignored;
  const bool is_position = looks_like_board(argument) ||
                           (is_move_list(argument) && scan_move_list(argument).unread.empty());
  if (!is_position || std::filesystem::exists(argument, ignored)) {
    return ByteInput(std::filesystem::path(argument));
  }
  const Problem problem = parse_problem(argument).value();  // It may take several lines.
  return {"the argument", write_obf({.game = Game(problem.position), .answers = problem.answers})};
}

}  // namespace

RowReader::RowReader(const std::string& argument) : bytes_(open_rows(argument)) {}

std::optional<Row> RowReader::next() {
  for (std::size_t number = text_.line_number(); const auto line = text_.read_line(); ++number) {
    try {
      if (std::optional<Problem> problem = parse_problem(*line)) {
        has_rows_ = true;
        return Row{std::move(*problem)};
      }
    } catch (const InputError& error) {
      has_rows_ = true;
      return Row{.error = InputError(error.code(),
                                     fmt::format("{}:{}: {}", text_.name(), number, error.what()))};
    }
  }
  if (!has_rows_) {
    throw InputError("bad_file", text_.name() + " has no positions");
  }
  return std::nullopt;
}

std::size_t count_rows(const std::string& argument) {
  std::size_t rows = 0;
  if (std::error_code ignored;
      argument != "-" && std::filesystem::is_regular_file(argument, ignored)) {
    for (RowReader reader(argument); reader.next();) {
      ++rows;
    }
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
