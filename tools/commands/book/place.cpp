#include "tools/commands/book/place.hpp"

#include "book/analysis/openings.hpp"
#include "book/games/move_list.hpp"

namespace outflank::book_command {

void Place::add_to(cli::Command& command) {
  command.option("MOVES", words,
                 "A book file [built in], and moves, a board or an opening's name [the start]");
  command.option("--book", book, "The book file");
}

std::pair<std::shared_ptr<const Book>, Game> Place::open() const {
  std::filesystem::path file;
  std::string position;
  for (const std::string& word : words) {
    std::error_code error;
    if (file.empty() &&
        (word.ends_with(".json") || word == "-" || std::filesystem::exists(word, error))) {
      file = word;
    } else {
      position += word + ' ';
    }
  }
  if (file.empty()) {
    file = book;  // It may come from a config, so a book among the words wins.
  }
  const std::shared_ptr<const Book> opened = file.empty() ? builtin_book() : load_book(file);
  return {opened, parse_moves_or_board(spell_out_opening(position, opened.get()))};
}

}  // namespace outflank::book_command
