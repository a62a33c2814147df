// outflank book import and merge.
#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <iterator>

#include "book/io/text.hpp"
#include "book/opening/book.hpp"
#include "book/opening/deeper_values.hpp"
#include "book/opening/edax_book.hpp"
#include "book/opening/game_tally.hpp"
#include "engine/rules/error.hpp"
#include "tools/cli/game_sources.hpp"
#include "tools/commands/book/subcommands.hpp"

namespace outflank::book_command {
namespace {

constexpr int kDefaultImportPlies = 20;

struct ImportOptions {
  std::vector<std::string> files;
  TextOptions text;
  std::filesystem::path out;
  std::optional<int> plies;
};

// What one argument holds: games, or the lines of an Edax book.
struct Imported {
  std::string source;
  GameFile games{};
  std::vector<BookLine> lines{};
};

Imported import_games(const std::string& source, GameReader reader, bool& all_good) {
  Imported imported{source};
  all_good &= cli::for_each_game(reader, [&imported](GameRecord& record) {
    imported.games.add(record);
    return true;
  });
  return imported;
}

Imported import_file(const std::string& argument, const TextOptions& text, std::optional<int> plies,
                     bool& all_good) {
  if (std::error_code error; argument != "-" && !std::filesystem::exists(argument, error)) {
    return import_games(excerpt(argument), GameReader::from_argument(argument), all_good);
  }
  auto bytes = std::make_unique<ByteInput>(argument);
  const std::string source = bytes->name();
  if (!is_edax_book(*bytes)) {
    return import_games(source, GameReader(std::move(bytes), argument, text), all_good);
  }
  EdaxImport edax = read_edax_book(*bytes, plies.value_or(kSquareCount));
  std::cerr << fmt::format("{}: {} of its {} positions are within reach\n", source, edax.reached,
                           edax.positions);
  return {.source = source, .lines = std::move(edax.lines)};
}

void add_imported(BookFile& book, std::vector<Imported> imported, int plies) {
  std::vector<std::span<const BookLine>> all{book.lines};
  for (const Imported& file : imported) {
    all.emplace_back(file.lines);
  }
  std::vector<BookLine> firm = firm_lines_for(all);
  GameTally tally = GameTally::take_from(book);
  std::vector<BookLine> lines;
  for (Imported& file : imported) {
    std::ranges::move(file.lines, std::back_inserter(lines));
    const std::size_t games = file.games.size();
    if (const std::size_t known = tally.add(std::move(file.games), plies); known > 0) {
      std::cerr << (known == games
                        ? fmt::format("{}: these games are already counted\n", file.source)
                        : fmt::format("{}: already counted: {} of its {} games\n", file.source,
                                      known, games));
    }
  }
  std::ranges::move(firm, std::back_inserter(lines));
  std::move(tally).put_into(book, std::move(lines));
}

int import_files(const ImportOptions& options) {
  bool all_good = true;
  std::vector<Imported> imported;
  for (const std::string& file : options.files) {
    try {
      imported.push_back(import_file(file, options.text, options.plies, all_good));
    } catch (const Error& error) {
      std::cerr << "outflank: " << error.what() << '\n';
      all_good = false;
    }
  }
  std::erase_if(imported,
                [](const Imported& file) { return file.lines.empty() && file.games.size() == 0; });
  if (all_good || !imported.empty()) {
    print_size(*update_book(options.out, [&](BookFile& book) {
      add_imported(book, std::move(imported), options.plies.value_or(kDefaultImportPlies));
    }));
  }
  return all_good ? cli::kDone : cli::kBadInput;
}

struct MergeOptions {
  std::vector<std::filesystem::path> books;
  bool builtin = false;
  std::filesystem::path out;
};

void run_merge(const MergeOptions& options) {
  std::vector<BookFile> books;
  if (options.builtin) {
    books.push_back(builtin_book()->file());
  } else if (options.books.empty()) {
    throw Error(ErrorCode::kBadValue, "name the books to merge, or --builtin");
  }
  for (const std::filesystem::path& path : options.books) {
    if (std::error_code error; !std::filesystem::equivalent(path, options.out, error)) {
      books.push_back(Book(read_book_file(path)).take_file());
    }
  }
  print_size(*update_book(options.out, [&books](BookFile& book) {
    if (!merge_books(book, std::move(books))) {
      std::cerr << "outflank: some counts may be too low, since a book of version 1 does not list "
                   "its games; importing all of their files again puts them right\n";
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
  cli::add_encoding_option(command, options.text);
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
    run_merge(options);
    return cli::kDone;
  });
}

}  // namespace outflank::book_command
