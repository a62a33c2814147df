// Opening a database of games. Any number of programs and threads may each have it open.
#pragma once

#include <cstdint>
#include <filesystem>

#include "book/database/sqlite.hpp"

namespace outflank::database {

using GameId = std::uint32_t;  // From 1, without gaps, in the order of import.

enum class IfMissing : std::uint8_t { kCreate, kRefuse };

class Database : public Sqlite {
 public:
  // Throws Error for a file of another kind or of a newer version, and leaves it as it is.
  Database(const std::filesystem::path& file, IfMissing if_missing);
  Database();  // In memory, and empty.

  GameId game_count() { return static_cast<GameId>(integer("SELECT max(id) FROM games")); }

  // Whether it is the database or one of the files that SQLite keeps beside it. A program must not
  // open those in any other way, since closing them would end all of its locks on them.
  bool owns(const std::filesystem::path& file) const;

 private:
  void prepare();

  std::filesystem::path file_;
};

}  // namespace outflank::database
