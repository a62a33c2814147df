// What only a large database reaches: bitmaps, and a second block.
#include <doctest/doctest.h>

#include <set>

#include "book/database/add_games.hpp"
#include "book/database/dates.hpp"
#include "book/database/explorer.hpp"
#include "book/database/stored_game.hpp"
#include "tests/book/random_game.hpp"

namespace outflank::database {
namespace {

TEST_CASE("a stored block holds the same games as a list and as a bitmap") {
  std::mt19937_64 random(1);
  const GameId last = 2 * kBlockGames - 70;
  std::set<GameId> expected;
  std::string stored;
  for (const std::size_t size : {1, 100, 4095, 4096, 4097, 9000}) {
    std::vector<GameId> added;
    while (expected.size() < size) {
      if (const GameId id = last - random() % (last - kBlockGames); expected.insert(id).second) {
        added.push_back(id);
      }
    }
    add_to_stored_block(stored, added);
    GameSet read(last);
    read.add_block(1, stored);
    CHECK(read.ids() == std::vector(expected.begin(), expected.end()));
    CHECK((read & GameSet::all(last)).size() == size);
  }
  for (const GameId count : {0, 1, 63, 64, 65}) {
    CHECK(GameSet::all(count).size() == count);
  }
}

TEST_CASE("games are found on both sides of the end of a block") {
  Database games;
  const GameId first = kBlockGames - 50;
  store_game(games, first - 1, 0, {}, {});  // It only moves the next id on.
  std::mt19937_64 random(2);
  std::vector<GameRecord> records;
  for (int number = 0; number < 100; ++number) {
    records.push_back({.game = random_game(random, 7), .black = std::to_string(number)});
  }
  add_games(games, std::span(records).first(30));
  add_games(games, records);

  Explorer explorer(games, {});
  for (const GameRecord& record : records) {
    for (std::size_t ply = 0; ply <= 7; ++ply) {
      const Position& position = record.game.positions()[ply];
      std::vector<GameId> expected;
      for (GameId index = 0; index < records.size(); ++index) {
        if (canonical(records[index].game.positions()[ply].board).board ==
            canonical(position.board).board) {
          expected.push_back(first + index);
        }
      }
      REQUIRE(explorer.games_through(position).ids() == expected);
    }
  }
}

TEST_CASE("the year of a date") {
  for (const char* date : {"2003", "2003.12.15_12:33:18.MST", "2003-12-15T10:00Z", "15/12/2003",
                           R"(2003.??.??)", "20031215", "1071494643", "Dec 15, 2003"}) {
    CAPTURE(date);
    CHECK(year_of(date) == 2003);
    CHECK(dates_agree(parts_of(date), parts_of("2003-12-15")));
    CHECK(!dates_agree(parts_of(date), parts_of("2004")));
  }
  CHECK(!dates_agree(parts_of("2003.12.15"), parts_of("2003.12.16")));
  CHECK(year_of(R"(????.??.??)") == std::nullopt);
  CHECK(year_of("99999999999999999999999") == std::nullopt);
}

}  // namespace
}  // namespace outflank::database
