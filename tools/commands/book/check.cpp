// `outflank book check`: finds every illegal line, or counts what the book holds.
#include <fmt/format.h>

#include <algorithm>
#include <iostream>

#include "book/games/move_list.hpp"
#include "book/opening/book.hpp"
#include "tools/cli/errors.hpp"
#include "tools/commands/book/scores.hpp"
#include "tools/commands/book/subcommands.hpp"

namespace outflank::book_command {
namespace {

constexpr std::size_t kMostFaultsShown = 100;

// Book stops at the first illegal line; whoever mends a book wants them all.
std::size_t report_illegal_lines(const BookFile& file) {
  std::size_t faults = 0;
  for (std::size_t index = 0; index < file.lines.size(); ++index) {
    try {
      parse_move_list(file.lines[index].moves);
    } catch (const Error& error) {
      if (++faults <= kMostFaultsShown) {
        cli::print_error({error.code(), line_place(file, index) + error.what()});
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
    const Json counts{{"lines", lines},
                      {"positions", book.position_count()},
                      {"scored", scored},
                      {"named", named},
                      {"longest", longest},
                      {"games", games},
                      {"score", json_score(score)}};
    std::cout << json_line(counts) << '\n';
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
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kBadBook) {
      throw;
    }
    std::size_t faults = 0;
    try {
      faults =
          std::filesystem::is_regular_file(path) ? report_illegal_lines(read_book_file(path)) : 0;
    } catch (const Error&) {
      faults = 0;  // The fault is in the JSON, and `error` has it.
    }
    cli::print_error(faults == 0 ? error
                                 : Error(error.code(), fmt::format("illegal lines: {}", faults)));
    return cli::kCheckFailed;
  }
}

}  // namespace

void add_check(cli::Command& book) {
  cli::Command& command = book.subcommand("check", "Check every line of a book, and count them");
  auto& path = command.state<std::filesystem::path>();
  auto& option = command.state<std::filesystem::path>();
  bool& json = command.state<bool>();
  command.option("BOOK", path, "The book file [built in]");
  command.option("--book", option, "The book file, in place of the argument");
  command.flag("--json", json, "Print one JSON object");
  command.run([&] { return check_book(path.empty() ? option : path, json); });
}

}  // namespace outflank::book_command
