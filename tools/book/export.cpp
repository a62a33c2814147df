// `outflank book export`: the best lines as move lists.
#include <iostream>

#include "book/formats/plain_text.hpp"
#include "book/io/text.hpp"
#include "book/repertoire.hpp"
#include "engine/error.hpp"
#include "tools/book/place.hpp"
#include "tools/book/scores.hpp"
#include "tools/book/subcommands.hpp"

namespace outflank::book_command {
namespace {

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
