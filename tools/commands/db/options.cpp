#include "tools/commands/db/options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <iostream>

#include "book/database/names.hpp"
#include "book/io/text.hpp"
#include "tools/cli/errors.hpp"
#include "tools/cli/game_sources.hpp"
#include "tools/study/call.hpp"
#include "tools/study/import.hpp"
#include "tools/terminal/desktop.hpp"
#include "tools/terminal/progress_bar.hpp"

namespace outflank::db_command {

void DatabaseOption::add_to(cli::Command& command, const std::string& help) {
  command.option("--db", given, help).output(cli::Output::kContinued);
}

std::filesystem::path DatabaseOption::file(database::IfMissing if_missing) const {
  if (!given.empty()) {
    return given;
  }
  const std::filesystem::path data = user_data_folder();
  if (data.empty()) {
    throw Error(ErrorCode::kBadUsage, "there is no home folder for the database; give --db FILE");
  }
  const std::filesystem::path folder = data / "outflank";
  if (std::error_code error; if_missing == database::IfMissing::kCreate) {
    if (std::filesystem::create_directories(folder, error)) {
      std::filesystem::permissions(folder, std::filesystem::perms::owner_all, error);
    } else if (error) {
      throw Error(ErrorCode::kIoError, "cannot make the folder: " + error.message(),
                  printable(folder.string()));
    }
  }
  return folder / "games.db";
}

void add_filter_options(cli::Command& command, database::Filter& filter) {
  for (Setting& setting : study::filter_settings(filter)) {
    setting.alias = setting.name == "colour" ? "--color" : "";
    setting.name.insert(0, "--");
    command.add(std::move(setting));
  }
}

void warn_of_unknown_players(database::Database& games, const database::Filter& filter) {
  constexpr std::size_t kOffered = 5;
  for (const std::string& name : {filter.player, filter.opponent}) {
    if (name.empty() || person_named(games, name) != 0) {
      continue;
    }
    std::vector<std::string> similar;
    for (const database::NameFound& found : find_players(games, name)) {
      if (similar.size() < kOffered) {
        similar.push_back(excerpt(found.name));
      }
    }
    std::cerr << fmt::format("outflank: no player is called {}{}{}\n", excerpt(name),
                             similar.empty() ? "" : "; did you mean ", fmt::join(similar, " or "));
  }
}

Imported import_arguments(database::Database& games, const std::vector<std::string>& arguments,
                          const TextOptions& text, const StopToken& stop) {
  constexpr std::uint64_t kKilobyte = 1000;
  std::uint64_t total_bytes = 0;
  bool all_good = true;
  std::vector<std::string> sources;
  for (const std::string& argument : arguments) {
    if (games.owns(argument)) {
      cli::print_error(
          {ErrorCode::kBadFile, "this is a part of the database itself", printable(argument)});
      all_good = false;
      continue;
    }
    sources.push_back(argument);
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(argument, error);
    total_bytes += error ? 0 : size;
  }
  ProgressBar bar("kB", total_bytes / kKilobyte);
  const auto on_error = [&](const Error& error) {
    bar.print_line(cli::error_line(error));
    all_good = false;
  };
  const auto on_game = [&bar](const GameRecord& /*record*/, const study::Import& so_far) {
    if (bar.visible()) {
      bar.update(so_far.bytes_read() / kKilobyte, fmt::format("{} games added", so_far.added()));
    }
  };
  study::Import job(games, stop, {on_error, on_game});
  all_good &= cli::for_each_reader(sources, text, [&](GameReader& reader) {
    job.read(reader);
    return !stop.stop_requested();
  });
  job.store();
  return {job.ids(), job.added(), all_good};
}

}  // namespace outflank::db_command
