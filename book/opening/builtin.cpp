// The books inside the program.
#include <algorithm>
#include <charconv>

#include "book/opening/book.hpp"
#include "embedded/builtin_book.hpp"
#include "embedded/small_book.hpp"

namespace outflank {
namespace {

std::string_view take_field(std::string_view& text, char separator) {
  const std::string_view field = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(field.size() + 1, text.size()));
  return field;
}

int take_integer(std::string_view& row) {
  const std::string_view digits = take_field(row, ' ');
  int value = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), value);
  return value;
}

// The large book is not kept as JSON, which would double the time that the program takes to start.
// A row has how many moves the line shares with the one before, its other moves, its score in
// hundredths, its depth and any name. tools/dev/pack_book.py writes the rows.
BookFile unpack_book(std::string_view rows) {
  BookFile book{.source = "the built-in book"};
  book.lines.reserve(std::ranges::count(rows, '\n'));
  std::string moves;
  while (!rows.empty()) {
    std::string_view row = take_field(rows, '\n');
    moves.resize(2 * static_cast<std::size_t>(take_integer(row)));
    moves += take_field(row, ' ');
    BookLine& line = book.lines.emplace_back(BookLine{.moves = moves});
    line.score = take_integer(row) / 100.0;
    line.depth = take_integer(row);
    line.name = row;
  }
  return book;
}

}  // namespace

std::shared_ptr<const Book> builtin_book() {
  static const auto book = std::make_shared<const Book>(unpack_book(embedded::builtin_book()));
  return book;
}

std::shared_ptr<const Book> small_book() {
  static const auto book =
      std::make_shared<const Book>(parse_book(embedded::small_book(), "the small book"));
  return book;
}

}  // namespace outflank
