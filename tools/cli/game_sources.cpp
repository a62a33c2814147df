#include "tools/cli/game_sources.hpp"

#include <algorithm>
#include <filesystem>
#include <iostream>

#include "book/move_list.hpp"
#include "engine/error.hpp"

namespace outflank::cli {
namespace {

void report_bad_game(const std::string& place, const InputError& error) {
  std::cout.flush();
  std::cerr << "outflank: " + (place.empty() ? "" : place + ": ") + error.what() + '\n';
}

// As the shell splits `review 1. f5 d6 2. c3`.
bool is_one_split_game(const std::vector<std::string>& arguments) {
  return arguments.size() > 1 && std::ranges::all_of(arguments, [](const std::string& word) {
           std::error_code error;
           const MoveList list = scan_move_list(word);
           return word != "-" && !std::filesystem::exists(word, error) && list.unread.empty() &&
                  list.moves.size() <= 1;
         });
}

}  // namespace

bool for_each_game(GameReader& reader, const GameFn& use) {
  for (bool all_good = true;;) {
    std::optional<GameRecord> record;
    try {
      if (record = reader.next(); !record || !use(*record)) {
        return all_good;
      }
    } catch (const InputError& error) {
      if (record && error.code() == "io_error") {
        throw;
      }
      report_bad_game(record ? reader.place() : "", error);
      all_good = false;
    }
  }
}

bool for_each_game(const std::vector<std::string>& arguments, const GameFn& use) {
  if (is_one_split_game(arguments)) {
    std::string joined;
    for (const std::string& word : arguments) {
      joined += word + ' ';
    }
    return for_each_game({joined}, use);
  }
  bool all_good = true;
  bool going_on = true;
  for (auto argument = arguments.begin(); going_on && argument != arguments.end(); ++argument) {
    std::optional<GameReader> reader;
    try {
      reader.emplace(GameReader::from_argument(*argument));
    } catch (const InputError& error) {
      report_bad_game("", error);
    }
    const auto use_and_note = [&](GameRecord& record) { return going_on = use(record); };
    all_good = reader && for_each_game(*reader, use_and_note) && all_good;
  }
  return all_good;
}

void cut_game(Game& game, int plies) {
  while (game.next_move_number() - 1 > plies) {
    game.undo();
  }
}

}  // namespace outflank::cli
