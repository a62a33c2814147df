// outflank book import and merge.
#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <map>

#include "book/book.hpp"
#include "book/edax_book.hpp"
#include "book/io/text.hpp"
#include "book/learn.hpp"
#include "engine/checksum.hpp"
#include "engine/error.hpp"
#include "engine/notation.hpp"
#include "tools/book/subcommands.hpp"
#include "tools/cli/game_sources.hpp"

namespace outflank::book_command {
namespace {

constexpr int kDefaultImportPlies = 20;

struct ImportOptions {
  std::vector<std::string> files;
  std::filesystem::path out;
  std::optional<int> plies;
};

GameCounts count_of(const GameRecord& record) {
  const std::optional<Outcome> outcome = record.outcome();
  return {.games = 1,
          .wins = outcome && outcome->margin > 0 ? 1U : 0U,
          .draws = outcome && outcome->margin == 0 ? 1U : 0U,
          .losses = outcome && outcome->margin < 0 ? 1U : 0U};
}

// The fingerprint is of the games and not of the bytes, so it survives a change of format.
BookFile import_games(const std::string& source, GameReader reader, int plies, bool& all_good) {
  std::map<std::string, GameCounts> lines;
  std::uint64_t fingerprint = 0;
  all_good &= cli::for_each_game(reader, [&](GameRecord& record) {
    check_standard_start(record.game);
    const std::string moves = standard_orientation(transcript(record.game.moves()));
    fingerprint += checksum(moves + record.black + '\n' + record.white + '\n' + record.date);
    lines[moves.substr(0, 2 * static_cast<std::size_t>(plies))] += count_of(record);
    return true;
  });
  BookFile book{.source = source};
  for (const auto& [moves, counts] : lines) {
    book.lines.push_back({.moves = moves, .counts = counts});
  }
  if (!lines.empty()) {
    book.imports = {fmt::format("{:016x}", fingerprint)};
  }
  return book;
}

BookFile import_file(const std::string& argument, std::optional<int> plies, bool& all_good) {
  if (std::error_code error; argument != "-" && !std::filesystem::exists(argument, error)) {
    return import_games(excerpt(argument), GameReader::from_argument(argument),
                        plies.value_or(kDefaultImportPlies), all_good);
  }
  auto bytes = std::make_unique<ByteInput>(argument);
  const std::string source = bytes->name();
  if (!is_edax_book(*bytes)) {
    return import_games(source, GameReader(std::move(bytes), argument),
                        plies.value_or(kDefaultImportPlies), all_good);
  }
  EdaxImport edax = read_edax_book(*bytes, plies.value_or(kSquareCount));
  std::cerr << fmt::format("{}: {} of its {} positions are within reach\n", source, edax.reached,
                           edax.positions);
  return {.source = source, .lines = std::move(edax.lines)};
}

// Games that were imported before, perhaps to another length, are not counted again.
void add_imported(BookFile& book, BookFile more) {
  if (!more.imports.empty() && book.imports.contains(*more.imports.begin())) {
    std::cerr << more.source << ": these games are already counted\n";
    std::vector<std::string_view> known;
    for (const BookLine& line : book.lines) {
      known.push_back(line.moves);
    }
    std::ranges::sort(known);
    std::erase_if(more.lines, [&known](const BookLine& line) {
      const auto next = std::ranges::lower_bound(known, line.moves);
      return next != known.end() && next->starts_with(line.moves);
    });
    for (BookLine& line : more.lines) {
      line.counts = {};
    }
  }
  merge(book, std::move(more));
}

int import_files(const ImportOptions& options) {
  bool all_good = true;
  std::vector<BookFile> imported;
  for (const std::string& file : options.files) {
    try {
      imported.push_back(import_file(file, options.plies, all_good));
    } catch (const InputError& error) {
      std::cerr << "outflank: " << error.what() << '\n';
      all_good = false;
    }
  }
  std::erase_if(imported, [](const BookFile& book) { return book.lines.empty(); });
  if (all_good || !imported.empty()) {
    print_size(*update_book(options.out, [&imported](BookFile& book) {
      for (BookFile& more : imported) {
        add_imported(book, std::move(more));
      }
    }));
  }
  return all_good ? cli::kDone : cli::kBadInput;
}

struct MergeOptions {
  std::vector<std::filesystem::path> books;
  bool builtin = false;
  std::filesystem::path out;
};

void merge_books(const MergeOptions& options) {
  std::vector<BookFile> books;
  if (options.builtin) {
    books.push_back(builtin_book()->file());
  } else if (options.books.empty()) {
    throw InputError("bad_value", "name the books to merge, or --builtin");
  }
  for (const std::filesystem::path& path : options.books) {
    if (std::error_code error; !std::filesystem::equivalent(path, options.out, error)) {
      books.push_back(Book(read_book_file(path)).take_file());
    }
  }
  print_size(*update_book(options.out, [&books](BookFile& book) {
    for (BookFile& more : books) {
      merge(book, std::move(more));
    }
  }));
}

}  // namespace

void print_size(const Book& book) {
  std::cerr << fmt::format("{}: {} lines, {} positions\n", book.file().source,
                           book.file().lines.size(), book.position_count());
}

void add_import(cli::Command& book) {
  cli::Command& command = book.subcommand("import", "Add games, or an Edax book.dat, to a book");
  auto& options = command.state<ImportOptions>();
  command.option("FILE", options.files, "Files of games in any format, or - for stdin").required();
  command.option("-o,--out", options.out, "The book to make or to add to")
      .output(cli::Output::kContinued)
      .required();
  command.option("--plies", options.plies, "Keep the first N moves [20 of a game, all of a book]")
      .range(1, kSquareCount);
  command.run([&options] { return import_files(options); });
}

void add_merge(cli::Command& book) {
  cli::Command& command = book.subcommand("merge", "Join books into one");
  auto& options = command.state<MergeOptions>();
  command.option("BOOK", options.books, "The books to take");
  command.flag("--builtin", options.builtin, "Take the built-in book first");
  command.option("-o,--out", options.out, "The book to make or to add to")
      .output(cli::Output::kContinued)
      .required();
  command.run([&options] {
    merge_books(options);
    return cli::kDone;
  });
}

}  // namespace outflank::book_command
