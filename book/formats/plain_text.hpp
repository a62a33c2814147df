// Move lists and boards among titles and blank lines, one game a line or one over many.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "book/game_record.hpp"
#include "book/io/input.hpp"
#include "book/move_list.hpp"

namespace outflank {

class PlainTextReader {
 public:
  explicit PlainTextReader(TextInput& input) : input_(input) {}

  // Consumes the next line and, if a game begins there, the rest of that game, even if it then
  // throws InputError. Nothing for a title, a comment or a blank line.
  std::optional<GameRecord> read();

  std::size_t line_number() const { return line_number_; }  // Of the game, or of its error.

 private:
  struct Draft {
    GameRecord record{};
    int lines = 1;
    bool numbered = false;
    bool closed = false;  // By a result, or because nothing can follow.
  };

  Draft read_board();
  std::string take_rows();
  std::string take_side_line();
  void read_continuation(Draft& draft);
  bool continues(const Draft& draft, const MoveList& list, bool after_gap);
  std::optional<bool> next_line_starts_game(Game game);
  void skip_rest_of_game();

  TextInput& input_;
  std::size_t line_number_ = 1;
  std::optional<Color> announced_side_;  // By a line such as "White to move" above a board.
  bool one_game_a_line_ = false;         // So far in this file.
};

// One line without its end: the moves, after the board if the start is not the standard one.
std::string write_transcript(const GameRecord& record);

}  // namespace outflank
