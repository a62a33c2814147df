// The file of GGF to which the client adds its games.
#pragma once

#include <filesystem>

#include "book/games/game_record.hpp"
#include "book/io/line_file.hpp"

namespace outflank::ggs {

// Its calls throw Error.
class GameFile {
 public:
  explicit GameFile(const std::filesystem::path& path);  // Refuses a file that holds no GGF.

  void append(const GameRecord& record);

 private:
  LineFile file_;
};

}  // namespace outflank::ggs
