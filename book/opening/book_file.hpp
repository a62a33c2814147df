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

#include "engine/rules/bitboard.hpp"

namespace outflank {

inline constexpr std::size_t kMaxBookBytes = std::size_t{512} << 20;
inline constexpr std::size_t kMaxBookLines = 5'000'000;  // Also the most counted games.

// Imported games. The results are Black's; a game without one is only counted.
struct GameCounts {
  std::uint32_t games = 0;
  std::uint32_t wins = 0;
  std::uint32_t draws = 0;
  std::uint32_t losses = 0;

  // Both stop at the ends of the range.
  GameCounts& operator+=(const GameCounts& more);
  GameCounts& operator-=(const GameCounts& fewer);
  bool operator==(const GameCounts&) const = default;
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

// An imported game, remembered so that it is never counted again. See GameTally.
struct CountedGame {
  std::string moves{};    // All of them, beginning with f5.
  std::string players{};  // A checksum of its names and date; empty if it has no names.
  int plies = 0;          // It is counted in the line of this many of its moves.
  GameCounts counts{};    // More than one game if a file held it several times.
};

struct BookFile {
  std::string source{};  // Its name in messages.
  std::vector<BookLine> lines{};
  std::vector<CountedGame> counted_games{};
  // Fingerprints of whole files of games, which is all that version 1 knew of its games.
  std::set<std::string> imports{};        // Counted in the lines, but missing from counted_games.
  std::set<std::string> counted_files{};  // Listed in counted_games.
  OtherFields other_fields{};
};

// Throw Error kBadBook, naming the file and the place. Book checks that moves are legal.
BookFile parse_book(std::string_view json, const std::string& source);
BookFile read_book_file(const std::filesystem::path& path);
// An empty book if there is no such file yet, or if it has no content.
BookFile read_book_file_if_any(const std::filesystem::path& path);

// Begins a message about a line, as in `mine.json: entry 3 of "lines": "f5d6a1": `.
std::string line_place(const BookFile& book, std::size_t index);

inline constexpr Move kFirstMove = 37;  // f5, with which players write every opening.

// The same line, turned so that it begins with f5.
std::string standard_orientation(std::string moves);

// Adds lines, sorts all, and folds those that are the same in any orientation into one, adding up
// their counts. An added score replaces one that is no deeper. Nothing else is ever dropped: lines
// that disagree about a name, a score or an unknown key stay apart.
void add_lines(BookFile& book, std::vector<BookLine> added);

// One line of play to a line of text, piece by piece. A book without counted games has version 1.
void write_book(const BookFile& book, const std::function<void(std::string_view)>& output);
void write_book_file(const std::filesystem::path& path, const BookFile& book);  // Atomically.

}  // namespace outflank
