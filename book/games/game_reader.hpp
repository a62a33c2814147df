// The one reader of games and positions, which finds the format from the content.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "book/games/formats/source.hpp"
#include "book/games/game_record.hpp"
#include "book/io/input.hpp"

namespace outflank {

// It reads one game at a time, so memory does not grow with the file. A position is a game without
// moves.
class GameReader {
 public:
  // "-" is stdin. Throws Error if the file cannot be read.
  explicit GameReader(const std::filesystem::path& path, const TextOptions& options = {});
  // For a file that is already open.
  GameReader(std::unique_ptr<ByteInput> bytes, const std::filesystem::path& path,
             const TextOptions& options = {});
  // For a file that lies in no folder.
  GameReader(std::unique_ptr<ByteInput> bytes, FindNeighbour neighbours, TextOptions options);
  // Reads `text` itself; `name` stands for it in messages, and may be empty.
  GameReader(std::string name, std::string text);
  // For a command's argument: a file or "-", or else the game itself, which is always UTF-8.
  static GameReader from_argument(const std::string& argument, const TextOptions& options = {});
  GameReader(GameReader&&) noexcept;
  ~GameReader();

  // Nothing at the end. Throws Error for a bad game, naming its file and place, and the next
  // call goes on with the game after it. A source without any game is an error too.
  std::optional<GameRecord> next();

  ByteInput& bytes() { return *bytes_; }  // For a look at them, before any game is read.

  // Where the latest game stands, as in "games.ggf:12: game 3".
  std::string place() const;

 private:
  void open();
  std::string file_place() const;

  std::unique_ptr<ByteInput> bytes_;
  TextOptions options_;
  FindNeighbour neighbours_;
  std::unique_ptr<GameSource> source_;
  std::size_t games_ = 0;  // Good and bad.
  bool ended_ = false;
};

bool is_edax_book(ByteInput& bytes);

}  // namespace outflank
