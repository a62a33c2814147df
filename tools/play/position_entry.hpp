// A position typed in row by row.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/rules/board.hpp"

namespace outflank::play {

class PositionEntry {
 public:
  explicit PositionEntry(std::optional<Color> side) : side_(side) {}  // Asked for last if unknown.

  // The position, once it is whole. Throws Error for a bad line, which may then be retyped.
  std::optional<Position> add_line(std::string_view line);
  std::string prompt() const;

 private:
  std::optional<Color> side_;
  std::string cells_;
  std::string rows_;  // As typed, since their numbers say which way up the board is.
};

}  // namespace outflank::play
