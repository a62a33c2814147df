// `outflank book export`: the best lines as move lists.
#include <iostream>

#include "book/games/formats/plain_text.hpp"
#include "book/io/text.hpp"
#include "book/opening/repertoire.hpp"
#include "engine/engine.hpp"
#include "engine/rules/error.hpp"
#include "tools/commands/book/place.hpp"
#include "tools/commands/book/scores.hpp"
#include "tools/commands/book/subcommands.hpp"

namespace outflank::book_command {
namespace {

struct ExportOptions {
  Place place;
  Repertoire repertoire;
  std::string side;
  bool comments = false;
  int depth = 14;
};

// Whether the line ends, short of its greatest length, where its owner has to find a move.
bool lacks_answer(const Game& game, const Repertoire& repertoire) {
  return repertoire.side == game.position().side && game.next_move_number() <= repertoire.plies &&
         game.position().board.legal_moves() != 0;
}

void export_lines(const ExportOptions& options) {
  const auto opened = options.place.open();
  const Book& book = *opened.first;
  if (!book.contains(opened.second.position().board)) {
    throw Error(ErrorCode::kBadValue, "that position is not in " + book.file().source);
  }
  Repertoire repertoire = options.repertoire;
  if (!options.side.empty()) {
    repertoire.side = options.side == "black" ? Color::kBlack : Color::kWhite;
  }
  std::optional<Engine> engine;
  for_each_line(book, opened.second, repertoire, [&](Game game) {
    const Position end = game.position();
    std::optional<double> score = book.score(end.board);
    if (lacks_answer(game, repertoire)) {
      if (!engine) {
        engine.emplace(EngineConfig{.threads = 1});
      }
      const Result found = engine->search({.board = end.board, .limits = {.depth = options.depth}});
      game.play(found.best().pv.front());
      score = found.best().score;
    }
    std::string line = write_transcript({.game = game});
    if (options.comments) {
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
  command.option("--depth", options.depth, "Of the search for an answer that --side lacks")
      .range(1, kMaxDepth);
  command.flag("--comments", options.comments, "Add each line's value for Black and its name");
  command.footer("Example: outflank book export f5d6 --side black --plies 13 --comments");
  command.run([&options] {
    export_lines(options);
    return cli::kDone;
  });
}

}  // namespace outflank::book_command
