// A set of games, with a bit for each game of the database.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "book/database/database.hpp"

namespace outflank::database {

// A file keeps a set in blocks of so many ids, so that an import rewrites only the last block.
inline constexpr GameId kBlockGames = 1 << 16;

// Sets that meet in an operation must have been made for the same last id.
class GameSet {
 public:
  explicit GameSet(GameId last_id) : words_(last_id / kWordBits + 1) {}
  static GameSet all(GameId last_id);

  void add(GameId game);  // It ignores a game that the database does not have.
  void add_block(std::int64_t block, std::string_view stored);
  bool contains(GameId game) const;

  GameSet& operator&=(const GameSet& others);
  GameSet& operator|=(const GameSet& others);
  GameSet& operator-=(const GameSet& others);
  friend GameSet operator&(GameSet first, const GameSet& second) {
    first &= second;
    return first;
  }

  std::uint32_t size() const { return count_shared(*this); }
  std::uint32_t count_shared(const GameSet& others) const;
  std::vector<GameId> ids() const;  // Rising.

 private:
  static constexpr GameId kWordBits = 64;

  std::vector<std::uint64_t> words_;
};

// Adds games of one block to that block as a file stores it. A small block is a list of 16-bit
// offsets, and one that would take as much room as a bitmap is a bitmap.
void add_to_stored_block(std::string& stored, std::span<const GameId> games);

}  // namespace outflank::database
