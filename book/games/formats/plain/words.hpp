// Telling the moves on a line from its label, from the name after them, and from a title.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "book/games/move_list.hpp"

namespace outflank::plain {

inline constexpr std::size_t kMovesThatMakeAGame = 3;  // A title can have fewer squares by chance.

bool is_square_at(std::string_view text, std::size_t at);
bool has_joined_squares(std::string_view text);

// How many moves of the list can be played.
std::size_t legal_prefix(Board board, const ScannedMoves& list);
bool starts_game(const ScannedMoves& list);

// The moves on a line, after any label such as "Game 3:". None on a title line.
ScannedMoves scan_line(std::string_view line);
bool is_blank_list(const ScannedMoves& list);

// Where a game of any length begins after words, as in "Line A,f5" or "Tiger: f5d6". In a list of
// such rows a wrong move still makes a row, so that it is reported.
std::optional<std::size_t> moves_after_label(std::string_view line, bool in_list);
// Whether the line begins with a field of its own, such as the 7 of "7,f5d6".
bool has_label_field(std::string_view line);

// Whether what the list left unread is words, as may follow a complete game.
bool ends_with_words(const ScannedMoves& list);
// Whether it is a name that can be no mistyped move, as may follow the moves of an opening.
bool ends_with_name(std::string_view line, const ScannedMoves& list);

}  // namespace outflank::plain
