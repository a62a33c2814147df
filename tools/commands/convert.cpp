// outflank convert: games from any format to another.
#include <iostream>

#include "book/games/game_writers.hpp"
#include "tools/cli/game_sources.hpp"
#include "tools/commands/commands.hpp"

namespace outflank {
namespace {

struct ConvertOptions {
  std::vector<std::string> sources;
  TextOptions text{.awaits_answers = true};
  std::string format;
  std::optional<int> plies;
};

int convert_games(const ConvertOptions& options) {
  const GameWriter write = game_writer(options.format);
  const bool all_good = cli::for_each_game(options.sources, options.text, [&](GameRecord& record) {
    if (options.plies && record.game.next_move_number() - 1 > *options.plies) {
      record.result = record.outcome();
      cli::cut_game(record.game, *options.plies);
    }
    return static_cast<bool>(std::cout << write(record) + '\n' << std::flush);
  });
  return all_good ? cli::kDone : cli::kBadInput;
}

}  // namespace

void add_convert_command(cli::Command& program) {
  cli::Command& command = program.subcommand("convert", "Write games in another format");
  auto& options = command.state<ConvertOptions>();
  command.option("FILE", options.sources, "Files of games in any format, - for stdin, or a game")
      .required();
  command.option("--to", options.format, "The format to write")
      .choices(game_format_names())
      .required();
  command.option("--plies", options.plies, "Keep only the first N moves of each game")
      .range(0, kSquareCount);
  cli::add_encoding_option(command, options.text);
  command.footer("Example: outflank convert WTH_2024.wtb --to pgn > 2024.pgn");
  command.run([&options] { return convert_games(options); });
}

}  // namespace outflank
