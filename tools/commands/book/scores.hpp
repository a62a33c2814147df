// A book's scores, which may be unknown, as text and as JSON.
#pragma once

#include <fmt/format.h>

#include <optional>
#include <string>

#include "book/io/json.hpp"

namespace outflank::book_command {

inline Json json_score(std::optional<double> score) {
  return score ? json_number(*score) : Json();
}

inline std::string shown_score(std::optional<double> score) {
  return score ? fmt::format("{:+.2f}", *score) : "-";
}

}  // namespace outflank::book_command
