#include "tools/study/import.hpp"

#include <utility>

#include "book/database/add_games.hpp"
#include "book/games/formats/source.hpp"
#include "book/io/waiting.hpp"
#include "tools/study/backup.hpp"

namespace outflank::study {
namespace {

// A larger batch rewrites the index less often, but takes more memory and locks out other writers.
constexpr std::size_t kBatchGames = 16'384;
constexpr std::chrono::seconds kLongestUnstored{2};

}  // namespace

Import::Import(database::Database& games, StopToken stop, Listener listener)
    : games_(games), stop_(std::move(stop)), listener_(std::move(listener)) {}

void Import::store() {
  if (!batch_.empty()) {
    for (const database::AddedGame& game : add_games(games_, batch_)) {
      ids_.push_back(game.id);
      added_ += game.is_new ? 1 : 0;
    }
  }
  batch_.clear();
  last_store_ = Clock::now();
}

// Returns whether it has come to the end of the games.
bool Import::read_games(const std::function<std::optional<GameRecord>()>& next) {
  while (!stop_.stop_requested()) {
    std::optional<GameRecord> record;
    try {
      record = next();
    } catch (const WaitStopped&) {
      return false;
    } catch (const Error& error) {
      listener_.on_error(error);
      if (error.code() == ErrorCode::kBadFile || error.code() == ErrorCode::kIoError) {
        return false;
      }
      continue;
    }
    if (!record) {
      return true;
    }
    listener_.on_game(batch_.emplace_back(std::move(*record)), *this);
    if (batch_.size() == kBatchGames || Clock::now() - last_store_ > kLongestUnstored) {
      store();
    }
  }
  return false;
}

void Import::read_backup(ByteInput& bytes) {
  store();
  const std::size_t first = ids_.size();
  std::optional<BackupReader> backup;
  try {
    backup.emplace(bytes);
  } catch (const Error& error) {
    return listener_.on_error(error);
  }
  if (read_games([&backup] { return backup->next_game(); })) {
    store();
    backup->restore_work(games_, std::span(ids_).subspan(first), listener_.on_error);
  }
}

void Import::read(GameReader& reader) {
  ByteInput& input = reader.bytes();
  bool holds_backup = false;
  try {
    if (is_wthor_names(input)) {
      return;
    }
    holds_backup = is_backup(input);
  } catch (const WaitStopped&) {
    return;
  } catch (const Error& error) {
    return listener_.on_error(error);
  }
  input_ = &input;
  if (holds_backup) {
    read_backup(input);
  } else {
    read_games([&reader] { return reader.next(); });
  }
  bytes_before_ += std::exchange(input_, nullptr)->offset();
}

}  // namespace outflank::study
