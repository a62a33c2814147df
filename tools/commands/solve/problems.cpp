#include "tools/commands/solve/problems.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "engine/rules/notation.hpp"

namespace outflank::solve {
namespace {

bool agrees(const Line& line, int known) {
  return line.kind == ScoreKind::kWld ? (line.score <=> 0.0) == (known <=> 0) : line.score == known;
}

}  // namespace

std::optional<ProblemRow> next_row(GameReader& reader) {
  try {
    std::optional<GameRecord> record = reader.next();
    return record ? std::optional(ProblemRow{std::move(*record)}) : std::nullopt;
  } catch (const Error& error) {
    if (error.code() == ErrorCode::kNoGames) {
      throw;
    }
    return ProblemRow{.error = error};
  }
}

std::size_t count_rows(const std::string& argument, const TextOptions& text) {
  std::size_t rows = 0;
  if (std::error_code ignored;
      argument != "-" && std::filesystem::is_regular_file(argument, ignored)) {
    for (GameReader reader = GameReader::from_argument(argument, text); next_row(reader);) {
      ++rows;
    }
  }
  return rows;
}

std::string disagreement(const GameRecord& problem, const Result& result) {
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
