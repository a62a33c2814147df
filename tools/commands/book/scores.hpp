// A book's scores, which may be unknown, as text.
#pragma once

#include <fmt/format.h>

#include <optional>
#include <string>

#include "book/io/text.hpp"

namespace outflank::book_command {

inline std::string json_score(std::optional<double> score) {
  return score ? decimal_text(*score) : "null";
}

inline std::string shown_score(std::optional<double> score) {
  return score ? fmt::format("{:+.2f}", *score) : "-";
}

}  // namespace outflank::book_command
