// Counting each imported game once, however its files are cut, converted or merged.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "book/games/game_record.hpp"
#include "book/opening/book_file.hpp"

namespace outflank {

// The games of one file, as far as a tally needs them.
class GameFile {
 public:
  void add(const GameRecord& record);  // Throws as check_standard_start() does.
  std::size_t size() const { return games_.size(); }

 private:
  friend class GameTally;

  std::vector<CountedGame> games_;
  // After each game, the fingerprint that version 1 gave to a file that ended there.
  std::vector<std::uint64_t> fingerprints_;
};

// A game is known by all of its moves, its players and its date. A game without names may be any
// game with its moves. Equal games within one file are different games; in two files they are the
// same. So the tally of several files is their union, which does not depend on their order.
class GameTally {
 public:
  // Takes all counts out of the book, and the lines that held nothing else.
  static GameTally take_from(BookFile& book);
  // Puts them back, and adds `lines` in the same pass.
  void put_into(BookFile& book, std::vector<BookLine> lines = {}) &&;

  // Counts each game for its first `plies` moves at least. Returns how many were already counted.
  std::size_t add(GameFile file, int plies);

 private:
  friend bool merge_books(BookFile& book, std::vector<BookFile> others);

  // The games that have the same moves.
  struct Twins {
    int plies = 0;
    std::map<std::string, GameCounts> by_players{};  // The key of those without names is empty.
    GameCounts named{};                              // The sum of the others.

    GameCounts total() const;
  };

  struct Taken {
    int plies = 0;  // Of the longest line that gave any.
    GameCounts counts{};
  };

  void note(const CountedGame& game);
  Taken take_unlisted(const std::string& moves, GameCounts wanted);
  std::uint32_t unlisted_games_past(const std::string& moves, std::uint32_t most) const;
  bool take_all_unlisted(std::span<CountedGame> games);
  std::size_t recognise_imports(GameFile& file);
  bool merge(GameTally other);
  bool drop_imports_now_listed();

  std::map<std::string, Twins> games_;  // By their moves.
  // By line, the counts that no listed game accounts for: those of version 1, or typed by hand.
  std::map<std::string, GameCounts> unlisted_;
  std::set<std::string> imports_;  // As in BookFile.
  std::set<std::string> counted_files_;
};

// Adds the others' lines and games to the book. Returns false if counts may have come out too low,
// which happens only if some, but not all, files of a book of version 1 are in another book too.
[[nodiscard]] bool merge_books(BookFile& book, std::vector<BookFile> others);

}  // namespace outflank
