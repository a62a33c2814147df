// The names of openings. They come from the book in use, if it has them, and else from the built-in
// one.
#pragma once

#include <string>
#include <string_view>

#include "engine/rules/game.hpp"

namespace outflank {

class Book;

// The moves of the opening that has this name, whatever its case, blanks and hyphens. Any other
// text comes back as it is.
std::string spell_out_opening(std::string_view text, const Book* book = nullptr);

// The same for a command's argument, where a file of that name comes first.
std::string spell_out_argument(const std::string& argument, const Book* book = nullptr);

std::string name_opening(const Game& game, const Book& book);  // Empty if it has none.

// The built-in openings that leave the game level, one on each line, after a line of comment.
std::string_view balanced_openings();

}  // namespace outflank
