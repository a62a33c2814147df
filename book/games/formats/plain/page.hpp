// The text that the plain forms read, and what its earlier lines have told them.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "book/games/formats/details.hpp"
#include "book/games/game_record.hpp"
#include "book/io/input.hpp"
#include "book/io/text.hpp"

namespace outflank::plain {

struct TableHeading {
  char separator;
  std::vector<std::optional<Detail>> columns;
};

// A game that may go on over further lines of moves.
struct PartialGame {
  GameRecord record{};
  int lines = 1;
  bool is_numbered = false;
  bool is_joined = false;  // The first line has squares with nothing between them.
  bool is_row = false;     // Like "7,f5d6", and not like the first of many numbered lines.
  bool is_closed = false;  // By a result or a name, or because nothing can follow.
};

// A game that was taken as whole because the input paused.
struct PausedGame {
  PartialGame partial;
  bool after_gap;
  std::size_t next_line_number;
};

struct Page {
  TextInput& input;
  std::size_t line_number = 1;  // Of the game in hand, or of its error.

  std::optional<TableHeading> table{};
  std::optional<Color> announced_side{};  // By a line such as "White to move" above a board.
  bool is_announced_in_prose = false;     // Then it holds only for a board right below.
  bool has_one_game_a_line = false;
  bool has_move_lists = false;
  bool in_labelled_list = false;  // The game above was a labelled row.
  std::optional<PausedGame> paused_game{};

  // The first line with text from `offset` on, if one has come. Empty otherwise.
  std::string text_ahead(std::size_t offset) {
    constexpr int kMostBlankLines = 8;
    for (int blanks = 0; blanks <= kMostBlankLines; ++blanks) {
      const std::optional<std::string_view> line = input.peek_optional_line(offset);
      if (!line || !trim(*line).empty()) {
        return std::string(line.value_or(""));
      }
      offset += line->size() + 1;
    }
    return "";
  }

  // The line that begins at `offset`, if it has come. Empty otherwise.
  std::string_view line_ahead(std::size_t offset = 0) {
    return input.peek_optional_line(offset).value_or("");
  }

  std::string take_line() { return input.read_line().value_or(""); }

  // Consumes the next line, and makes it the one that an error names.
  void take_line_of_game() {
    line_number = input.line_number();
    take_line();
  }
};

}  // namespace outflank::plain
