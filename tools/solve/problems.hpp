// The positions to solve, and the check of a result against their known scores.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "book/formats/obf.hpp"
#include "engine/error.hpp"
#include "engine/result.hpp"

namespace outflank::solve {

struct Row {
  Problem problem{};
  std::optional<InputError> error{};  // Then there is no problem.
};

// A file or "-", with a board or a move list on each line; or else one of those itself.
// Throws InputError if there is nothing to read.
std::vector<Row> read_rows(const std::string& argument);

// What the known scores say against a proved result, or empty. A wld line is held to their sign.
std::string disagreement(const Problem& problem, const Result& result);

}  // namespace outflank::solve
