// What the commands that use the database share.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "book/database/explorer.hpp"
#include "book/io/input.hpp"
#include "engine/rules/stop.hpp"
#include "tools/cli/command.hpp"

namespace outflank::db_command {

struct DatabaseOption {
  std::filesystem::path given{};

  void add_to(cli::Command& command,
              const std::string& help = "The database [in your data folder]");
  // The default is in the user's data folder, which this makes if the database may be created.
  std::filesystem::path file(database::IfMissing if_missing) const;
  database::Database open(database::IfMissing if_missing) const {
    return {file(if_missing), if_missing};
  }
};

void add_filter_options(cli::Command& command, database::Filter& filter);

// Says on stderr if the filter names a player whom the database lacks, and who might be meant.
void warn_of_unknown_players(database::Database& games, const database::Filter& filter);

struct Imported {
  std::vector<database::GameId> ids;
  std::size_t added;
  bool all_good;
};

// Each argument is a file, "-" or a game. It shows progress and reports bad games on stderr.
Imported import_arguments(database::Database& games, const std::vector<std::string>& arguments,
                          const TextOptions& text, const StopToken& stop);

void add_explore(cli::Command& db);

}  // namespace outflank::db_command
