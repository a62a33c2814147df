// A file is read or refused in printable words, and what is read survives being written again.
#include <algorithm>
#include <array>
#include <cstring>
#include <fstream>
#include <random>

#include "book/games/formats/ggf.hpp"
#include "book/games/formats/json_game.hpp"
#include "book/games/formats/obf.hpp"
#include "book/games/formats/pgn.hpp"
#include "book/games/formats/plain_text.hpp"
#include "book/games/formats/sgf.hpp"
#include "book/games/formats/source.hpp"
#include "book/games/game_reader.hpp"
#include "book/games/move_list.hpp"
#include "book/io/text.hpp"
#include "book/opening/book.hpp"
#include "book/opening/edax_book.hpp"
#include "engine/engine.hpp"
#include "engine/large_buffer.hpp"
#include "engine/network/version1.hpp"
#include "engine/rules/checksum.hpp"
#include "engine/rules/error.hpp"
#include "protocol/dialects/edax/book.hpp"
#include "tests/fuzz/targets.hpp"

namespace outflank::fuzz {
namespace {

constexpr std::size_t kMostRewrittenGames = 3;  // More would only slow the fuzzer.

template <class Read>
auto read_or_refuse(const Read& read) -> std::optional<decltype(read())> {
  try {
    return read();
  } catch (const Error& error) {
    expect(printable(error.what()) == error.what(), "a message is printable", error.what());
    return std::nullopt;
  }
}

// Some formats leave passes out, and cannot say whether the last one was made.
Game without_last_pass(Game game) {
  while (!game.moves().empty() && game.moves().back() == kPass) {
    game.undo();
  }
  return game;
}

void check_rewriting(const GameRecord& record) {
  for (const auto write :
       std::array{write_ggf, write_sgf, write_pgn, write_json_game, write_transcript}) {
    const std::string text = write(record) + '\n';
    GameReader reader("rewritten", text);
    const auto again = read_or_refuse([&reader] { return reader.next().value(); });
    expect(
        again && without_last_pass(again->game) == without_last_pass(record.game) && !reader.next(),
        "a game reads back as written", text);
  }
  const std::string line = write_obf(record);
  expect(GameReader("rewritten", line).next().value().game.position() == record.game.position(),
         "a position reads back as written", line);
}

// The format's own parser gets every input, even one that the reader takes for another format.
template <class Parse>
void check_games(std::string_view input, const Parse& parse) {
  read_or_refuse([&] { return parse(decode_text(input)); });
  GameReader reader("input", std::string(input));
  for (std::size_t calls = 0;; ++calls) {
    expect(calls <= input.size() + 2, "the reader comes to an end", "");
    const auto next = read_or_refuse([&reader] { return reader.next(); });
    if (next && !*next) {
      return;
    }
    if (next && calls < kMostRewrittenGames) {
      check_rewriting(**next);
    }
  }
}

std::string book_text(const BookFile& file) {
  std::string text;
  write_book(file, [&text](std::string_view part) { text += part; });
  return text;
}

void check_book(const Book& book) {
  if (const std::optional<BookMove> first = book.choose(kStartBoard, 2, 1)) {
    Game game;
    for (const Move move : book.principal_line(kStartBoard, first->move)) {
      game.play(move);
    }
  }
  BookFile file = book.file();
  add_lines(file, {});
  const std::string text = book_text(file);
  const Book again(parse_book(text, "rewritten"));
  expect(book_text(again.file()) == text && again.position_count() == book.position_count(),
         "a book reads back as written", text);
}

}  // namespace

void ggf_games(std::string_view input) {
  check_games(input, parse_ggf);
}

void sgf_games(std::string_view input) {
  check_games(input, parse_sgf);
}

void json_games(std::string_view input) {
  check_games(input, parse_json_game);
}

void obf_games(std::string_view input) {
  check_games(input, parse_obf_answers);
}

void pgn_games(std::string_view input) {
  check_games(input, [](const std::string& text) {
    ByteInput bytes("input", text);
    TextInput lines(bytes);
    return read_pgn(lines);
  });
}

void plain_games(std::string_view input) {
  check_games(input, [](const std::string& text) { return parse_moves_or_board(text); });
}

void wthor_games(std::string_view input) {
  check_games(input, [input](const std::string& /*text*/) {
    ByteInput bytes("input", std::string(input));
    return open_wthor(bytes, {})->next();
  });
}

// The checksum would hide all that comes after it, so the input is only the plies.
void selfplay_games(std::string_view input) {
  const std::uint64_t sum = checksum(input);
  std::string file = "outflank-selfplay 1\n";
  file.append(reinterpret_cast<const char*>(&sum), sizeof sum).append(input);
  check_games(file, [input](const std::string& /*text*/) {
    ByteInput bytes("input", std::string(input));
    return open_selfplay(bytes)->next();
  });
}

void json_book(std::string_view input) {
  if (const auto book = read_or_refuse([&] { return Book(parse_book(input, "input")); })) {
    check_book(*book);
  }
}

void edax_book(std::string_view input) {
  ByteInput bytes("input", std::string(input));
  if (const auto read = read_or_refuse([&] { return read_edax_book(bytes, kSquareCount); })) {
    check_book(Book({.lines = read->lines}));
  }
  // The Edax dialect plays from the file itself.
  const std::filesystem::path file = std::filesystem::temp_directory_path() /
                                     ("outflank-fuzz-" + std::to_string(std::random_device{}()));
  std::ofstream(file, std::ios::binary) << input;
  const auto lines = read_or_refuse([&] { return edax::BookDat(file).lines(kStartBoard); });
  std::filesystem::remove(file);
  for (const Line& line : lines.value_or(std::vector<Line>{})) {
    Game game;
    std::ranges::for_each(line.pv, [&game](Move move) { game.play(move); });  // Throws if illegal.
  }
}

// The file is too large to be made up, and its checksum would hide all that comes after. So the
// input edits a sound file: a byte of choices, then three bytes for each edit. Places count from
// both ends, where the header, the heads and the margins are.
void edited_weights(std::string_view input) {
  constexpr std::size_t kHeaderBytes = 48;
  static const std::string kCurrent = weights_file_content(*builtin_weights());
  static const std::string kVersion1 =
      weights_file_content({.version1 = in_large_buffer<NetworkVersion1>()});
  if (input.empty()) {
    return;
  }
  const std::string& sound = (input[0] & 8) != 0 ? kVersion1 : kCurrent;
  const bool mends_checksum = (input[0] & 1) != 0;
  const bool cuts_short = (input[0] & 6) == 6;
  std::string content = sound;
  std::size_t place = 0;
  for (input.remove_prefix(1); input.size() >= 3; input.remove_prefix(3)) {
    place = (content.size() + kHeaderBytes - little_endian(input.substr(0, 2))) % content.size();
    content[place] = input[2];
  }
  if (mends_checksum) {
    const std::uint64_t sum = checksum(std::string_view(content).substr(kHeaderBytes));
    std::memcpy(&content[kHeaderBytes - sizeof sum], &sum, sizeof sum);
  }
  content.resize(cuts_short ? place : content.size());

  if (const auto weights = read_or_refuse([&] { return parse_weights(content, "input"); })) {
    expect(mends_checksum || content == sound, "damage is noticed", "");
    Engine engine({.hash_mb = 0.1, .weights = *weights});
    for (Game game; !game.position().board.is_over();) {
      const Request request{.board = game.position().board, .limits = {.depth = 2, .nodes = 200}};
      const Line best = engine.search(request).best();
      expect(std::abs(best.score) <= kMaxDiscs, "a score is possible", decimal_text(best.score));
      game.play(best.pv.front());
    }
  }
}

}  // namespace outflank::fuzz
