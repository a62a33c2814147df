// Opening a database of games. Any number of programs and threads may each have it open.
#pragma once

#include <cstdint>
#include <filesystem>

#include "book/database/sqlite.hpp"

namespace outflank::database {

using GameId = std::uint32_t;  // From 1, in the order of import. None is ever used again.

enum class IfMissing : std::uint8_t { kCreate, kRefuse };

class Database : public Sqlite {
 public:
  // Throws Error for a file of another kind or of a newer version, and leaves it as it is.
  Database(const std::filesystem::path& file, IfMissing if_missing);
  Database();  // In memory, and empty.

  GameId last_game_id();  // That game may have been deleted.
  bool has_game(GameId id) { return integer("SELECT id FROM games WHERE id = ?", id) != 0; }

  // Whether it is the database or one of the files that SQLite keeps beside it. A program must not
  // open those in any other way, since closing them would end all of its locks on them.
  bool owns(const std::filesystem::path& file) const;

 private:
  void prepare();

  std::filesystem::path file_;
};

}  // namespace outflank::database
