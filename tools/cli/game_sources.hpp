// Reading the games that a command's arguments name, past any bad ones.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "book/games/game_reader.hpp"
#include "tools/cli/command.hpp"

namespace outflank::cli {

// Every command that reads games or positions has --encoding.
void add_encoding_option(Command& command, TextOptions& text);

// Returns false to stop reading. An Error from it counts as that game's, unless it is an
// kIoError, which ends the command.
using GameFn = std::function<bool(GameRecord&)>;

// These report each bad game on stderr, and return whether there was none. A signal ends them
// if they wait for input.
bool for_each_game(GameReader& reader, const GameFn& use);
// Each argument is a file, "-" or a game. Several words that are no files make one move list.
bool for_each_game(const std::vector<std::string>& arguments, const TextOptions& text,
                   const GameFn& use);
// The same arguments, for a caller that reads them itself. It reports those that cannot be opened.
bool for_each_reader(const std::vector<std::string>& arguments, const TextOptions& text,
                     const std::function<bool(GameReader&)>& use);

// Keeps the first `plies` moves, passes not counted.
void cut_game(Game& game, int plies);

}  // namespace outflank::cli
