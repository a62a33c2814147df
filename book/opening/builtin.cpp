// The books inside the program.
#include "book/opening/book.hpp"
#include "embedded/builtin_book.hpp"
#include "embedded/small_book.hpp"

namespace outflank {

std::shared_ptr<const Book> builtin_book() {
  static const auto book =
      std::make_shared<const Book>(parse_book(embedded::builtin_book(), "the built-in book"));
  return book;
}

std::shared_ptr<const Book> small_book() {
  static const auto book =
      std::make_shared<const Book>(parse_book(embedded::small_book(), "the small book"));
  return book;
}

}  // namespace outflank
