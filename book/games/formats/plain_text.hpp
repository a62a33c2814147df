// What people type, paste and save line by line: move lists, boards, tables and links.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "book/games/formats/plain/page.hpp"

namespace outflank {

class PlainTextReader {
 public:
  explicit PlainTextReader(TextInput& input) : page_{.input = input} {}

  // Consumes the next line and, if a game begins there, the rest of that game, even if it then
  // throws Error. Nothing for a title, a comment or a blank line.
  std::optional<GameRecord> read();

  // For the caller of another format's reader: no later line goes on with the game above.
  void end_game() { page_.paused_game.reset(); }

  std::size_t line_number() const { return page_.line_number; }  // Of the game, or of its error.

 private:
  plain::Page page_;
};

// One line without its end: the moves, after the board if the start is not the standard one.
std::string write_transcript(const GameRecord& record);

}  // namespace outflank
