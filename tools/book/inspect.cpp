// outflank book show, check and export.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iostream>

#include "book/book.hpp"
#include "book/formats/plain_text.hpp"
#include "book/io/text.hpp"
#include "book/move_list.hpp"
#include "book/repertoire.hpp"
#include "engine/error.hpp"
#include "engine/notation.hpp"
#include "engine/symmetry.hpp"
#include "tools/book/subcommands.hpp"

namespace outflank::book_command {
namespace {

constexpr std::size_t kMostFaultsShown = 100;
constexpr std::size_t kMostLineMovesShown = 12;

// A book and a position in it, both optional and in either order.
struct Place {
  std::filesystem::path book;
  std::vector<std::string> words;

  void add_to(cli::Command& command) {
    command.option("MOVES", words, "A book file [built in], and moves or a board [the start]");
    command.option("--book", book, "The book file");
  }

  std::pair<std::shared_ptr<const Book>, Game> open() const {
    std::filesystem::path file = book;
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
    return {file.empty() ? builtin_book() : load_book(file), parse_moves_or_board(position)};
  }
};

std::string json_score(std::optional<double> score) {
  return score ? decimal_text(*score) : "null";
}

std::string shown_score(std::optional<double> score) {
  return score ? fmt::format("{:+.2f}", *score) : "-";
}

// The imported games that passed through each of the boards.
std::vector<GameCounts> count_games(const Book& book, const std::vector<Board>& boards) {
  std::vector<GameCounts> counts(boards.size());
  std::vector<Board> keys;
  for (const Board board : boards) {
    keys.push_back(canonical(board).board);
  }
  for (const BookLine& line : book.file().lines) {
    const std::size_t length =
        boards.empty() ? 0 : 2 * (kStartBoard.empties() - boards[0].empties());
    if (line.counts.games == 0 || line.moves.size() < length) {
      continue;
    }
    const Board reached = parse_move_list(line.moves.substr(0, length)).position().board;
    const Board key = canonical(reached).board;
    const Board after_pass = reached.must_pass() ? canonical(reached.passed()).board : key;
    for (std::size_t index = 0; index < keys.size(); ++index) {
      counts[index] += keys[index] == key || keys[index] == after_pass ? line.counts : GameCounts{};
    }
  }
  return counts;
}

struct ShownMove {
  BookMove move;
  GameCounts counts;  // From the mover's side.
  std::string_view name;
  std::vector<Move> line;
};

std::vector<ShownMove> describe_moves(const Book& book, const Position& position) {
  const std::vector<BookMove> moves = book.moves(position.board);
  std::vector<Board> boards;
  for (const BookMove& move : moves) {
    boards.push_back(position.board.after(move.move));
  }
  std::vector<GameCounts> counts = count_games(book, boards);
  std::vector<ShownMove> shown;
  for (std::size_t index = 0; index < moves.size(); ++index) {
    if (position.side == Color::kWhite) {
      std::swap(counts[index].wins, counts[index].losses);
    }
    shown.push_back({moves[index], counts[index], book.name(boards[index]),
                     book.principal_line(position.board, moves[index].move)});
  }
  return shown;
}

void print_position_json(const Book& book, const Game& game) {
  const Position& position = game.position();
  std::vector<std::string> moves;
  for (const auto& [move, counts, name, line] : describe_moves(book, position)) {
    std::vector<std::string> names;
    std::ranges::transform(line, std::back_inserter(names), move_name);
    moves.push_back(fmt::format(
        R"({{"move": "{}", "score": {}, "name": {}, "games": {}, "wins": {}, "draws": {}, )"
        R"("losses": {}, "pv": ["{}"]}})",
        move_name(move.move), json_score(move.score), json_quoted(name), counts.games, counts.wins,
        counts.draws, counts.losses, fmt::join(names, R"(", ")")));
  }
  std::cout << fmt::format(
      R"({{"board": "{}", "side": "{}", "in_book": {}, "name": {}, "score": {}, "moves": [{}]}})"
      "\n",
      board_text(position), lower_case(color_name(position.side)), book.contains(position.board),
      json_quoted(opening_name(book, game)), json_score(book.score(position.board)),
      fmt::join(moves, ", "));
}

void print_position(const Book& book, const Game& game) {
  const Position& position = game.position();
  if (const std::string_view name = opening_name(book, game); !name.empty()) {
    std::cout << printable(name) << '\n';
  }
  const std::vector<ShownMove> moves = describe_moves(book, position);
  std::cout << color_name(position.side) << " to move";
  if (const std::optional<double> score = book.score(position.board)) {
    std::cout << ", worth " << shown_score(score) << " discs";
  }
  if (moves.empty()) {
    std::cout << (book.contains(position.board) ? "; the book ends here\n" : "; not in the book\n");
    return;
  }
  const bool has_games =
      std::ranges::any_of(moves, [](const auto& shown) { return shown.counts.games != 0; });
  std::cout << "\n\nmove   score" << (has_games ? "    games     won   drawn    lost" : "")
            << "  line\n";
  for (const auto& [move, counts, name, line] : moves) {
    std::cout << fmt::format("{:<4} {:>7}", move_name(move.move), shown_score(move.score));
    if (has_games) {
      std::cout << fmt::format(" {:>8} {:>7} {:>7} {:>7}", counts.games, counts.wins, counts.draws,
                               counts.losses);
    }
    std::cout << "  "
              << transcript(std::span(line).first(std::min(line.size(), kMostLineMovesShown)))
              << (name.empty() ? "" : "  " + printable(name)) << '\n';
  }
}

// Book stops at the first illegal line; whoever mends a book wants them all.
std::size_t report_illegal_lines(const BookFile& file) {
  std::size_t faults = 0;
  for (std::size_t index = 0; index < file.lines.size(); ++index) {
    try {
      parse_move_list(file.lines[index].moves);
    } catch (const InputError& error) {
      if (++faults <= kMostFaultsShown) {
        std::cerr << "outflank: " << line_place(file, index) << error.what() << '\n';
      }
    }
  }
  return faults;
}

void print_statistics(const Book& book, bool json) {
  std::size_t scored = 0;
  std::size_t named = 0;
  std::size_t longest = 0;
  std::uint64_t games = 0;
  for (const BookLine& line : book.file().lines) {
    scored += line.score ? 1 : 0;
    named += line.name.empty() ? 0 : 1;
    longest = std::max(longest, line.moves.size() / 2);
    games += line.counts.games;
  }
  const std::size_t lines = book.file().lines.size();
  const std::optional<double> score = book.score(kStartBoard);
  if (json) {
    std::cout << fmt::format(R"({{"lines": {}, "positions": {}, "scored": {}, "named": {}, )"
                             R"("longest": {}, "games": {}, "score": {}}})"
                             "\n",
                             lines, book.position_count(), scored, named, longest, games,
                             json_score(score));
    return;
  }
  std::cout << fmt::format("{}: ok, {} lines, {} positions\n", book.file().source, lines,
                           book.position_count())
            << fmt::format("scored lines: {}\nnamed lines: {}\nlongest line: {} moves\n", scored,
                           named, longest)
            << fmt::format("imported games: {}\nvalue for Black: {}\n", games, shown_score(score));
}

int check_book(const std::filesystem::path& path, bool json) {
  try {
    print_statistics(*(path.empty() ? builtin_book() : load_book(path)), json);
    return cli::kDone;
  } catch (const InputError& error) {
    if (error.code() != "bad_book") {
      throw;
    }
    std::size_t faults = 0;
    try {
      faults =
          std::filesystem::is_regular_file(path) ? report_illegal_lines(read_book_file(path)) : 0;
    } catch (const InputError&) {
      faults = 0;  // The fault is in the JSON, and `error` has it.
    }
    std::cerr << "outflank: "
              << (faults == 0 ? error.what() : fmt::format("illegal lines: {}", faults)) << '\n';
    return cli::kCheckFailed;
  }
}

struct ExportOptions {
  Place place;
  Repertoire repertoire;
  std::string side;
  bool comments = false;
};

void export_lines(const ExportOptions& options) {
  const auto opened = options.place.open();
  const Book& book = *opened.first;
  if (!book.contains(opened.second.position().board)) {
    throw InputError("bad_value", "that position is not in " + book.file().source);
  }
  Repertoire repertoire = options.repertoire;
  if (!options.side.empty()) {
    repertoire.side = options.side == "black" ? Color::kBlack : Color::kWhite;
  }
  for_each_line(book, opened.second, repertoire, [&](const Game& game) {
    std::string line = write_transcript({.game = game});
    if (const Position& end = game.position(); options.comments) {
      const std::optional<double> score = book.score(end.board);
      line += "  # " + (score ? shown_score(end.for_black(*score)) + ' ' : "") +
              printable(opening_name(book, game));
    }
    std::cout << trim(line) << '\n';
  });
}

}  // namespace

void add_show(cli::Command& book) {
  cli::Command& command = book.subcommand("show", "The moves, values and names at a position");
  auto& place = command.state<Place>();
  bool& json = command.state<bool>();
  place.add_to(command);
  command.flag("--json", json, "Print one JSON object");
  command.footer("Example: outflank book show mine.json f5d6");
  command.run([&place, &json] {
    const auto [opened, game] = place.open();
    (json ? print_position_json : print_position)(*opened, game);
    return cli::kDone;
  });
}

void add_check(cli::Command& book) {
  cli::Command& command = book.subcommand("check", "Check every line of a book, and count them");
  auto& path = command.state<std::filesystem::path>();
  auto& option = command.state<std::filesystem::path>();
  bool& json = command.state<bool>();
  command.option("BOOK", path, "The book file [built in]");
  command.option("--book", option, "The same");
  command.flag("--json", json, "Print one JSON object");
  command.run([&] { return check_book(path.empty() ? option : path, json); });
}

void add_export(cli::Command& book) {
  cli::Command& command = book.subcommand("export", "Write the best lines as move lists");
  auto& options = command.state<ExportOptions>();
  options.place.add_to(command);
  command
      .option("--margin,--book-margin", options.repertoire.margin,
              "How far below the best each move may be")
      .range(0, 2 * kMaxDiscs)
      .value_name("DISCS");
  command.option("--side", options.side, "Bind only this side to the margin, and meet every reply")
      .choices({"black", "white"});
  command.option("--plies", options.repertoire.plies, "Cut lines at N moves")
      .range(1, kSquareCount);
  command.flag("--comments", options.comments, "Add each line's value for Black and its name");
  command.footer("Example: outflank book export f5d6 --side black --plies 12 --comments");
  command.run([&options] {
    export_lines(options);
    return cli::kDone;
  });
}

}  // namespace outflank::book_command
