// Every writer against the one reader, and the readers against damaged files.
#include <doctest/doctest.h>

#include <array>
#include <filesystem>
#include <random>

#include "book/games/formats/ggf.hpp"
#include "book/games/formats/json_game.hpp"
#include "book/games/formats/pgn.hpp"
#include "book/games/formats/plain_text.hpp"
#include "book/games/formats/sgf.hpp"
#include "book/games/game_reader.hpp"
#include "book/opening/book.hpp"
#include "engine/rules/error.hpp"
#include "tests/book/random_game.hpp"
#include "tests/reference.hpp"

namespace outflank {
namespace {

std::string file_bytes(const std::filesystem::path& path) {
  return std::string(ByteInput(path).peek(kMaxRecordBytes));
}

// Cuts it short, changes a byte, or repeats a part of it elsewhere.
std::string damaged(std::string text, std::mt19937_64& random) {
  const std::size_t at = random() % text.size();
  switch (random() % 3) {
    case 0:
      return text.substr(0, at);
    case 1:
      text[at] = static_cast<char>(random());
      return text;
    default:
      return text.insert(at, text.substr(random() % text.size(), random() % 12));
  }
}

TEST_CASE("games from any start are read back as they were written") {
  std::mt19937_64 random(1);
  std::vector<Game> games;
  for (int index = 0; index < 120; ++index) {
    const Position set_up{reference::scattered_board(random, 1 + index % 50),
                          index % 4 == 1 ? Color::kWhite : Color::kBlack};
    games.push_back(random_game(random, index % 3 == 0 ? 60 : 6 + index % 20,
                                index % 2 == 0 ? Position{} : set_up));
  }
  for (const auto write :
       std::array{write_ggf, write_sgf, write_pgn, write_json_game, write_transcript}) {
    std::string text;
    for (const Game& game : games) {
      text += write({.game = game}) + '\n';
    }
    GameReader reader("games", text);
    for (const Game& game : games) {
      CAPTURE(write({.game = game}));
      REQUIRE(reader.next().value().game == game);
    }
    CHECK(!reader.next());
  }
}

TEST_CASE("a damaged file of games gives games or input errors, and ends") {
  std::mt19937_64 random(2);
  for (const auto& entry : std::filesystem::directory_iterator("tests/fixtures/games")) {
    const std::string clean = file_bytes(entry.path());
    for (int round = 0; round < 100; ++round) {
      const std::string text = damaged(clean, random);
      GameReader reader("damaged", text);
      std::size_t calls = 0;
      for (bool more = true; more;) {
        REQUIRE(++calls <= text.size() + 2);
        try {
          more = reader.next().has_value();
        } catch (const Error& error) {
          CHECK(std::string_view(error.what()).starts_with("damaged"));
        }
      }
    }
  }
}

TEST_CASE("a damaged book is a book or an input error that names the file") {
  std::mt19937_64 random(3);
  const std::string clean = file_bytes("tests/fixtures/book-v1.json");
  for (int round = 0; round < 1000; ++round) {
    try {
      const Book book(parse_book(damaged(clean, random), "damaged"));
      CHECK(book.contains(kStartBoard));
    } catch (const Error& error) {
      CHECK(std::string_view(error.what()).starts_with("damaged:"));
    }
  }
}

}  // namespace
}  // namespace outflank
