// Joining books that were searched to different depths, without losing the better values.
#pragma once

#include <span>
#include <vector>

#include "book/opening/book_file.hpp"

namespace outflank {

// Minimax keeps the score of a firm line against shallower scores from further on.
bool is_firm(const BookLine& line);

// The firm lines to add to the union of `books`, so that no score of a shallower book displaces one
// of a deeper book. Each book is given by its lines.
std::vector<BookLine> firm_lines_for(const std::vector<std::span<const BookLine>>& books);

}  // namespace outflank
