// Reading files of games, and exports of a database, into the database.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <vector>

#include "book/database/database.hpp"
#include "book/games/game_reader.hpp"
#include "engine/rules/stop.hpp"

namespace outflank::study {

// It stores the games in batches, each of which is safe once it is counted. Bad input is reported
// and passed over. A failure of the database itself is thrown.
class Import {
 public:
  struct Listener {
    std::function<void(const Error&)> on_error;
    // The game has been read, but is not stored yet.
    std::function<void(const GameRecord&, const Import&)> on_game;
  };

  Import(database::Database& games, StopToken stop, Listener listener);

  // WTHOR's files of names are passed over, since they are read with their games.
  void read(GameReader& reader);
  void store();  // Call it at the end.

  std::uint64_t bytes_read() const { return bytes_before_ + (input_ ? input_->offset() : 0); }
  const std::vector<database::GameId>& ids() const { return ids_; }  // Of new and known games.
  std::size_t added() const { return added_; }
  std::size_t known() const { return ids_.size() - added_; }

 private:
  using Clock = std::chrono::steady_clock;

  bool read_games(const std::function<std::optional<GameRecord>()>& next);
  void read_backup(ByteInput& bytes);

  database::Database& games_;
  const StopToken stop_;
  const Listener listener_;
  std::vector<GameRecord> batch_;
  Clock::time_point last_store_ = Clock::now();
  std::vector<database::GameId> ids_;
  std::size_t added_ = 0;
  const ByteInput* input_ = nullptr;
  std::uint64_t bytes_before_ = 0;
};

}  // namespace outflank::study
