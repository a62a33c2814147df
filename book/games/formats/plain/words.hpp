// Telling the moves on a line from its label, from the name after them, and from a title.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "book/games/move_list.hpp"
#include "book/games/scanning.hpp"

namespace outflank::plain {

// A title can hold one or two names of squares by chance, but hardly this many in a row.
inline constexpr std::size_t kMovesThatMakeAGame = 3;

bool has_joined_squares(std::string_view text);  // Such as "f5d6", with nothing between them.

// How many moves of the list can be played.
std::size_t legal_prefix(Board board, const ScannedMoves& list);
bool starts_game(const ScannedMoves& list);

// The moves on a line, after any label such as "Game 3:". None on a title line.
ScannedMoves scan_line(std::string_view line);
bool is_blank_list(const ScannedMoves& list);

// Where the moves begin on a line that starts with a label, as in "Line A,f5" or "Tiger: f5d6".
// `in_list` says that the line above was such a row. Then a row with a wrong move counts too, so
// that it is reported and not skipped as a title.
std::optional<std::size_t> moves_after_label(std::string_view line, bool in_list);
// Whether the line begins with a field of its own, such as the 7 of "7,f5d6".
bool has_label_field(std::string_view line);

// Whether what the list left unread is words, as may follow a complete game.
bool ends_with_words(const ScannedMoves& list);
// Whether it is a name that can be no mistyped move, as may follow the moves of an opening.
bool ends_with_name(std::string_view line, const ScannedMoves& list);

}  // namespace outflank::plain
