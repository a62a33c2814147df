// The book inside the program.
#include <string_view>

#include "book/book.hpp"

// The digest makes a compiler cache notice that the file has changed.
asm(".pushsection .rodata\n"
    "/* " OUTFLANK_BOOK_DIGEST
    " */\n"
    "outflank_builtin_book:\n"
    ".incbin \"" OUTFLANK_BOOK_FILE
    "\"\n"
    ".byte 0\n"
    ".popsection\n");
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" __attribute__((visibility("hidden"))) const char outflank_builtin_book[];

namespace outflank {

std::shared_ptr<const Book> builtin_book() {
  static const auto book =
      std::make_shared<const Book>(parse_book(outflank_builtin_book, "the built-in book"));
  return book;
}

}  // namespace outflank
