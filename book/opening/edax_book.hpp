// Edax's book.dat.
#pragma once

#include <cstddef>
#include <vector>

#include "book/io/input.hpp"
#include "book/opening/book_file.hpp"

namespace outflank {

struct EdaxImport {
  std::vector<BookLine> lines{};
  std::size_t positions = 0;  // In the file.
  std::size_t reached = 0;    // Of those, the ones that the lines hold.
};

// Lines of at most `plies` moves through every position that can be reached from the start.
// Throws Error kBadBook, naming the file and the position.
EdaxImport read_edax_book(ByteInput& bytes, int plies);

}  // namespace outflank
