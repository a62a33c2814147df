// A book's counts against a plain count of the games, however these reach the book.
#include "book/opening/game_tally.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <random>
#include <span>

#include "book/opening/book.hpp"
#include "engine/rules/notation.hpp"
#include "engine/rules/symmetry.hpp"
#include "tests/book/random_game.hpp"

namespace outflank {
namespace {

// Every tenth game repeats the moves of the one before, between other players.
std::vector<GameRecord> club_games(std::mt19937_64& random, int count) {
  std::vector<GameRecord> games;
  for (int index = 0; index < count; ++index) {
    games.push_back({.game = index % 10 == 9 ? games.back().game : random_game(random, 60),
                     .black = "Player " + std::to_string(index),
                     .white = "Ann"});
  }
  return games;
}

BookFile saved_and_read(const BookFile& book) {
  std::string text;
  write_book(book, [&text](std::string_view part) { text += part; });
  return parse_book(text, "saved");
}

void import_into(BookFile& book, std::span<const GameRecord> games, int plies) {
  GameFile file;
  for (const GameRecord& game : games) {
    file.add(game);
  }
  GameTally tally = GameTally::take_from(book);
  tally.add(std::move(file), plies);
  std::move(tally).put_into(book);
  book = saved_and_read(book);
}

// `plies` says how far each game should be counted.
void check_counts(const Book& book, const std::vector<GameRecord>& games,
                  const std::vector<int>& plies) {
  const auto key = [](Board from, Board to) {
    return std::pair(canonical(from).board, canonical(to).board);
  };
  std::map<std::pair<Board, Board>, std::uint32_t> played;
  GameCounts results;
  for (std::size_t index = 0; index < games.size(); ++index) {
    const auto& positions = games[index].game.positions();
    for (int ply = 0; ply < plies[index] && ply + 1 < std::ssize(positions); ++ply) {
      ++played[key(positions[ply].board, positions[ply + 1].board)];
    }
    const double margin = games[index].outcome()->margin;
    results += {1, margin > 0 ? 1U : 0U, margin == 0 ? 1U : 0U, margin < 0 ? 1U : 0U};
  }
  std::size_t moves_found = 0;
  for (const auto& [boards, count] : played) {
    for (const BookMove& move : book.moves(boards.first)) {
      const auto expected = played.find(key(boards.first, boards.first.after(move.move)));
      REQUIRE(expected != played.end());
      REQUIRE(move.games == expected->second);
      ++moves_found;
    }
  }
  CHECK(moves_found >= played.size());
  GameCounts in_lines;
  for (const BookLine& line : book.file().lines) {
    in_lines += line.counts;
  }
  CHECK(in_lines == results);
}

TEST_CASE("counts do not depend on how the games were cut, stripped of names or merged") {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    CAPTURE(seed);
    std::mt19937_64 random(seed);
    const std::vector<GameRecord> games = club_games(random, 60);
    std::vector<int> plies(games.size());
    std::vector<BookFile> books(1 + random() % 4);
    const auto import_part = [&](std::size_t first, std::size_t size, bool with_names) {
      const int length = 1 + static_cast<int>(random() % 7);
      std::vector<GameRecord> part;
      for (std::size_t index = first; index < std::min(first + size, games.size()); ++index) {
        part.push_back(with_names ? games[index] : GameRecord{.game = games[index].game});
        for (std::size_t twin = 0; twin < games.size(); ++twin) {
          if (std::ranges::equal(games[twin].game.moves(), games[index].game.moves())) {
            plies[twin] = std::max(plies[twin], length);
          }
        }
      }
      std::ranges::shuffle(part, random);
      import_into(books[random() % books.size()], part, length);
    };
    for (std::size_t first = 0; first < games.size();) {
      const std::size_t size = 1 + random() % 20;
      import_part(first, size, true);
      const std::size_t elsewhere = random() % games.size();
      import_part(elsewhere, size, random() % 2 == 0);
      first += size;
    }
    BookFile merged = books.front();
    REQUIRE(merge_books(merged, books));
    check_counts(Book(saved_and_read(merged)), games, plies);
  }
}

}  // namespace
}  // namespace outflank
