// The positions to solve, and the check of a result against their known scores.
#pragma once

#include <optional>
#include <string>

#include "book/formats/obf.hpp"
#include "book/io/input.hpp"
#include "engine/error.hpp"
#include "engine/result.hpp"

namespace outflank::solve {

struct Row {
  Problem problem{};
  std::optional<InputError> error{};  // Then there is no problem.
};

// Reads a file or "-", with a board or a move list on each line; or else one of those itself.
// Memory does not grow with the file. Throws InputError if there is nothing to read.
class RowReader {
 public:
  explicit RowReader(const std::string& argument);

  std::optional<Row> next();

 private:
  ByteInput bytes_;
  TextInput text_{bytes_};
  bool has_rows_ = false;
};

// Of a file that can be read twice, and otherwise 0.
std::size_t count_rows(const std::string& argument);

// What the known scores say against a proved result, or empty. A wld line is held to their sign.
std::string disagreement(const Problem& problem, const Result& result);

}  // namespace outflank::solve
