// The marks that people use for cells, and the words that they use for the side to move.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/rules/board.hpp"
#include "engine/rules/error.hpp"

namespace outflank {

inline constexpr int kRowLength = 8;

enum class Mark : std::uint8_t { kBlack, kWhite, kEmpty, kFrame, kUnknown };

Mark mark_of(char32_t character);

constexpr bool is_cell(Mark mark) {
  return mark <= Mark::kEmpty;
}

struct Cells {
  Bitboard black = 0;
  Bitboard white = 0;
  int count = 0;
  bool has_zeros = false;  // For white discs. Elsewhere a 0 after the board is a score.

  void add(char32_t cell);  // Those past the 64th are only counted.
};

// Removes cells from the front of `text`, with any frame and coordinates between them, until there
// are `most` or something else comes.
Cells take_cells(std::string_view& text, int most);

// Column letters, or a rule such as "+---+---+".
bool is_frame_line(std::string_view line);

// Removes a mark or a word for the side to move, and words such as "to move" around it, from the
// front of `text`.
std::optional<Color> take_side(std::string_view& text, bool zero_is_white);
// A text that says nothing else: "X", "black", "White to move" and the like.
std::optional<Color> parse_side(std::string_view text, bool zero_is_white = true);
// A phrase anywhere in the text: "White's turn", "* to move", "Turn: black" or "黒番".
std::optional<Color> find_side(std::string_view text);

// How many cells of a board of numbers, such as "0 1 2" or "[[0, -1", the text begins with.
int count_number_cells(std::string_view text);

Error bad_board(const std::string& cause);
Error board_of_numbers();
Error board_without_side();

}  // namespace outflank
