// `outflank perft`: counts the lines of play of a given length, to check and time the rules.
#include <iostream>

#include "book/analysis/openings.hpp"
#include "book/games/move_list.hpp"
#include "tools/cli/search_options.hpp"
#include "tools/commands/commands.hpp"

namespace outflank {
namespace {

struct PerftOptions {
  int plies = 0;
  std::string position{};
  SearchOptions search{};
};

}  // namespace

void add_perft_command(cli::Command& program) {
  cli::Command& command = program.subcommand("perft", "Count the lines of play of N plies");
  auto& options = command.state<PerftOptions>();
  command.option("N", options.plies, "A pass is a ply, and a finished game is a leaf")
      .range(0, 2 * kSquareCount)
      .required();
  command.option("POSITION", options.position,
                 "A move list, a board or an opening's name [the start]");
  cli::add_search_option(command, options.search, "cpu");
  command.run([&options] {
    const Board board = parse_moves_or_board(spell_out_opening(options.position)).position().board;
    std::cout << perft(board, options.plies, options.search.engine_config().cpu) << '\n';
    return cli::kDone;
  });
}

}  // namespace outflank
