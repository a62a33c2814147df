// Keeping a game in a file, and getting it back.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "book/games/game_record.hpp"
#include "book/io/input.hpp"

namespace outflank::play {

// A file's name as typed at the prompt, where no shell takes off quotes or expands "~/".
std::filesystem::path typed_path(std::string_view text);

// outflank-game.ggf in `folder`, numbered if that name is taken.
std::filesystem::path unused_game_file(const std::filesystem::path& folder = {});

// `record` with the moves of `game`. Notes on moves that are gone are dropped, as is the old
// result.
GameRecord with_moves(GameRecord record, const Game& game);

// Which game in a file a save may overwrite, even though the new game does not continue it.
enum class Replace : std::uint8_t {
  kNothing,
  kOwnGame,  // A game that this run has loaded from the file, or saved there.
};

// The files of one run. A save makes a new GGF file, or continues the game that the file holds and
// keeps all that it says. Anything else is refused. Failures throw Error.
class GameFiles {
 public:
  explicit GameFiles(const TextOptions& text) : text_(text) {}

  // The first game of a file in any format, or a move list or board itself.
  GameRecord load(const std::string& source);

  // Throws now, before anyone has played, if `game` could not be played on and saved there.
  static void check_room(const std::filesystem::path& file, const Game& game);

  void save(const std::filesystem::path& file, const GameRecord& record, Replace replace);

 private:
  struct Seen {
    std::filesystem::path file;
    Game game;
  };
  TextOptions text_;  // For loading. A save is UTF-8, and replaces no file in another encoding.
  std::vector<Seen> seen_;
};

// What load() reads back: the moves, after the start board if that is not the standard one.
std::string game_text(const Game& game);

}  // namespace outflank::play
