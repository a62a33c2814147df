// A book as it is stored: lines of play in a JSON file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "engine/bitboard.hpp"

namespace outflank {

inline constexpr std::size_t kMaxBookBytes = std::size_t{512} << 20;
inline constexpr std::size_t kMaxBookLines = 5'000'000;

// Imported games. The results are Black's; a game without one is only counted.
struct GameCounts {
  std::uint32_t games = 0;
  std::uint32_t wins = 0;
  std::uint32_t draws = 0;
  std::uint32_t losses = 0;

  GameCounts& operator+=(const GameCounts& more);
};

// Keys that this program does not know, each with its value as JSON text.
using OtherFields = std::map<std::string, std::string>;

struct BookLine {
  std::string moves{};  // A transcript from the standard start: lower case, no passes.
  std::string name{};
  std::optional<double> score{};  // For Black, at the line's end.
  int depth = 0;                  // Of the search behind the score; 0 if unknown.
  GameCounts counts{};
  OtherFields other_fields{};
};

struct BookFile {
  std::string source{};  // Its name in messages.
  std::vector<BookLine> lines{};
  std::set<std::string> imports{};  // Fingerprints of the game files behind the counts.
  OtherFields other_fields{};
};

// Throw InputError "bad_book", naming the file and the place. Book checks that moves are legal.
BookFile parse_book(std::string_view json, const std::string& source);
BookFile read_book_file(const std::filesystem::path& path);
// An empty book if there is no such file yet, or if it has no content.
BookFile read_book_file_if_any(const std::filesystem::path& path);

// Begins a message about a line, as in `mine.json: entry 3 of "lines": "f5d6a1": `.
std::string line_place(const BookFile& book, std::size_t index);

inline constexpr Move kFirstMove = 37;  // f5, with which players write every opening.

// The same line, turned so that it begins with f5.
std::string standard_orientation(std::string moves);

// Sorts the lines and folds those that are the same in any orientation into one. The deeper
// score wins, then the later one; counts add up.
void tidy(BookFile& book);
void merge(BookFile& book, BookFile more);

// One line of play to a line of text, piece by piece.
void write_book(const BookFile& book, const std::function<void(std::string_view)>& output);
void write_book_file(const std::filesystem::path& path, const BookFile& book);  // Atomically.

}  // namespace outflank
