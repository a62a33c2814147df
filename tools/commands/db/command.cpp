// outflank db: the database of games.
#include <fmt/format.h>

#include <iostream>

#include "book/database/names.hpp"
#include "book/io/text.hpp"
#include "tools/cli/game_sources.hpp"
#include "tools/commands/commands.hpp"
#include "tools/commands/db/options.hpp"
#include "tools/study/backup.hpp"
#include "tools/terminal/interrupt.hpp"

namespace outflank {
namespace db_command {
namespace {

using database::IfMissing;

void add_import(cli::Command& db) {
  struct Options {
    std::vector<std::string> sources;
    DatabaseOption database;
    TextOptions text;
  };
  cli::Command& command = db.subcommand("import", "Add games to the database");
  auto& options = command.state<Options>();
  command
      .option("FILE", options.sources,
              "Files of games in any format, an export of a database, - for stdin, or a game")
      .required();
  options.database.add_to(command);
  cli::add_encoding_option(command, options.text);
  command.footer("Example: outflank db import WTH_*.wtb");
  command.run([&options] {
    database::Database games = options.database.open(IfMissing::kCreate);
    const Interrupt interrupt;
    const Imported done = import_arguments(games, options.sources, options.text, interrupt.token());
    std::cout << fmt::format("{}: {} added, {} already there, {} in all\n", games.name(),
                             done.added, done.ids.size() - done.added, count_games(games));
    return interrupt.requested() ? interrupt.exit_status()
           : done.all_good       ? cli::kDone
                                 : cli::kBadInput;
  });
}

void add_players(cli::Command& db) {
  struct Options {
    std::string text;
    DatabaseOption database;
  };
  cli::Command& command = db.subcommand("players", "List the players, with their numbers of games");
  auto& options = command.state<Options>();
  command.option("TEXT", options.text, "A part of the name");
  options.database.add_to(command);
  command.run([&options] {
    database::Database games = options.database.open(IfMissing::kRefuse);
    for (const database::NameFound& player : find_players(games, options.text)) {
      std::cout << fmt::format("{:7} {}\n", player.games, printable(player.name));
    }
    return cli::kDone;
  });
}

void add_alias(cli::Command& db) {
  struct Options {
    std::string name;
    std::vector<std::string> others;
    DatabaseOption database;
    bool undoes = false;
  };
  cli::Command& command = db.subcommand("alias", "Count other spellings as one player");
  auto& options = command.state<Options>();
  command.option("NAME", options.name, "The name to show").required();
  command.option("OTHER", options.others, "The same player's other names").required();
  options.database.add_to(command);
  command.flag("--undo", options.undoes, "Count the others as players of their own again");
  command.footer("Example: outflank db alias 'Anna Berg' 'Berg Anna' annab");
  command.run([&options] {
    database::Database games = options.database.open(IfMissing::kRefuse);
    (options.undoes ? database::remove_aliases : database::add_aliases)(games, options.name,
                                                                        options.others);
    std::cout << fmt::format("{}: {} games\n", printable(options.name),
                             database::Explorer(games, {.player = options.name}).games().size());
    return cli::kDone;
  });
}

void add_export(cli::Command& db) {
  cli::Command& command =
      db.subcommand("export", "Print all of the database as JSON lines, which `import` reads");
  auto& option = command.state<DatabaseOption>();
  option.add_to(command);
  command.footer("Example: outflank db export > backup.jsonl");
  command.run([&option] {
    database::Database games = option.open(IfMissing::kRefuse);
    study::write_backup(games,
                        [](const std::string& line) { return (std::cout << line << '\n').good(); });
    return cli::kDone;
  });
}

}  // namespace
}  // namespace db_command

void add_db_command(cli::Command& program) {
  cli::Command& db = program.subcommand("db", "Keep games in a database, and search them");
  db_command::add_import(db);
  db_command::add_explore(db);
  db_command::add_players(db);
  db_command::add_alias(db);
  db_command::add_export(db);
}

}  // namespace outflank
