#include "book/analysis/openings.hpp"

#include <filesystem>

#include "book/games/board_text.hpp"
#include "book/games/move_list.hpp"
#include "book/io/text.hpp"
#include "book/opening/repertoire.hpp"
#include "embedded/balanced_openings.hpp"

namespace outflank {
namespace {

// People differ in how they write "Rose-Bill" or "Leader's Tiger".
std::string bare_name(std::string_view text) {
  std::string name = lower_case(plain_typography(text));
  std::erase_if(name, [](char c) { return is_blank(c) || c == '-' || c == '\'' || c == '"'; });
  return name;
}

const BookLine* line_named(const Book& book, const std::string& name) {
  for (const std::uint32_t index : book.lines_with_names()) {
    if (const BookLine& line = book.file().lines[index]; bare_name(line.name) == name) {
      return &line;
    }
  }
  return nullptr;
}

}  // namespace

std::string spell_out_opening(std::string_view text, const Book* book) {
  // Moves and boards are the usual case, and they cost no look through a book.
  if (scan_move_list(text).unread.empty() || looks_like_board(text)) {
    return std::string(text);
  }
  const std::string name = bare_name(text);
  const BookLine* line = book == nullptr ? nullptr : line_named(*book, name);
  if (line == nullptr) {
    line = line_named(*builtin_book(), name);
  }
  return line == nullptr ? std::string(text) : line->moves;
}

std::string spell_out_argument(const std::string& argument, const Book* book) {
  std::error_code ignored;
  const bool is_file = argument == "-" || std::filesystem::exists(argument, ignored);
  return is_file ? argument : spell_out_opening(argument, book);
}

std::string name_opening(const Game& game, const Book& book) {
  const std::string_view name = opening_name(book, game);
  return std::string(name.empty() ? opening_name(*builtin_book(), game) : name);
}

std::string_view balanced_openings() {
  return embedded::balanced_openings();
}

}  // namespace outflank
