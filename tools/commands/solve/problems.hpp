// The positions to solve, and the check of a result against their known scores.
#pragma once

#include <optional>
#include <string>

#include "book/games/game_reader.hpp"
#include "engine/result.hpp"
#include "engine/rules/error.hpp"

namespace outflank::solve {

struct ProblemRow {
  GameRecord problem{};          // Its last position is the one to solve.
  std::optional<Error> error{};  // Then there is no problem.
};

// Nothing at the end. Throws Error if the source holds no position at all.
std::optional<ProblemRow> next_row(GameReader& reader);

// Of a file that can be read twice, and otherwise 0.
std::size_t count_rows(const std::string& argument, const TextOptions& text);

// What the known scores say against a proved result, or empty. A wld line is held to their sign.
std::string disagreement(const GameRecord& problem, const Result& result);

}  // namespace outflank::solve
