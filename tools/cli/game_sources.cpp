#include "tools/cli/game_sources.hpp"

#include <algorithm>
#include <filesystem>

#include "book/analysis/openings.hpp"
#include "book/games/move_list.hpp"
#include "book/io/waiting.hpp"
#include "tools/cli/errors.hpp"

namespace outflank::cli {
namespace {

// Whether the arguments are the words of one unquoted game, as in `review 1. f5 d6 2. c3`.
bool is_one_split_game(const std::vector<std::string>& arguments) {
  return arguments.size() > 1 && std::ranges::all_of(arguments, [](const std::string& word) {
           std::error_code error;
           const ScannedMoves list = scan_move_list(word);
           return word != "-" && !std::filesystem::exists(word, error) && list.unread.empty() &&
                  list.moves.size() <= 1;
         });
}

// Returns whether to go on with the next source.
bool read_all_games(GameReader& reader, const GameFn& use, bool& all_good) {
  while (true) {
    std::optional<GameRecord> record;
    try {
      if (record = reader.next(); !record || !use(*record)) {
        return !record;
      }
    } catch (const WaitStopped&) {
      return false;
    } catch (const Error& error) {
      if (record && error.code() == ErrorCode::kIoError) {
        throw;
      }
      print_error(record && !reader.place().empty() ? error.within(reader.place()) : error);
      all_good = false;
    }
  }
}

}  // namespace

void add_encoding_option(Command& command, TextOptions& text) {
  text.encoding = "UTF-8";
  command
      .option("--encoding", *text.encoding, "The encoding of the files of games, such as shift_jis")
      .value_name("NAME");
}

bool for_each_game(GameReader& reader, const GameFn& use) {
  bool all_good = true;
  read_all_games(reader, use, all_good);
  return all_good;
}

bool for_each_game(const std::vector<std::string>& arguments, const TextOptions& text,
                   const GameFn& use) {
  bool all_good = true;
  const bool all_opened = for_each_reader(
      arguments, text, [&](GameReader& reader) { return read_all_games(reader, use, all_good); });
  return all_opened && all_good;
}

bool for_each_reader(const std::vector<std::string>& arguments, const TextOptions& text,
                     const std::function<bool(GameReader&)>& use) {
  if (is_one_split_game(arguments)) {
    std::string joined;
    for (const std::string& word : arguments) {
      joined += word + ' ';
    }
    return for_each_reader({joined}, text, use);
  }
  bool all_good = true;
  for (const std::string& argument : arguments) {
    std::optional<GameReader> reader;
    try {
      reader.emplace(GameReader::from_argument(spell_out_argument(argument), text));
    } catch (const Error& error) {
      print_error(error);
      all_good = false;
    }
    if (reader && !use(*reader)) {
      break;
    }
  }
  return all_good;
}

void cut_game(Game& game, int plies) {
  while (game.next_move_number() - 1 > plies) {
    game.undo();
  }
}

}  // namespace outflank::cli
