// Keeping a game in a file, and getting it back.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "book/game_record.hpp"

namespace outflank::play {

// A file's name as typed at the prompt, where no shell takes off quotes or expands "~/".
std::filesystem::path typed_path(std::string_view text);

// outflank-game.ggf in `folder`, numbered if that name is taken.
std::filesystem::path unused_game_file(const std::filesystem::path& folder = {});

// As GGF. It replaces a saved game, but refuses a file that holds anything more or else.
// Throws InputError.
void save_game(const std::filesystem::path& file, const GameRecord& record);

// The first game of a file in any format, or a move list or board itself. Throws InputError.
Game load_game(const std::string& source);

// What load_game() reads back: the moves, after the start board if that is not the standard one.
std::string game_text(const Game& game);

}  // namespace outflank::play
