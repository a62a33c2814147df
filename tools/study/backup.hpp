// The whole database as JSON lines: a header, the games, and then the user's own work.
#pragma once

#include <functional>
#include <nlohmann/json.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "book/database/database.hpp"
#include "book/games/game_record.hpp"
#include "book/io/input.hpp"

namespace outflank::study {

// Takes a line without its end, and returns whether to go on.
using LineSink = std::function<bool(const std::string&)>;

void write_backup(database::Database& games, const LineSink& write);

bool is_backup(ByteInput& bytes);

class BackupReader {
 public:
  explicit BackupReader(ByteInput& bytes);  // Throws Error for another version.

  // Nothing once the games are over. Throws Error kBadGame for a bad one, which it then skips.
  std::optional<GameRecord> next_game();

  // Adds the rest, past any bad lines. `ids` are those that the games have got, in their order. Of
  // two versions of a card it keeps the one that was tried last, and of two comments both.
  void restore_work(database::Database& games, std::span<const database::GameId> ids,
                    const std::function<void(const Error&)>& on_error);

 private:
  std::optional<nlohmann::json> next_line();
  std::string place() const;

  TextInput text_;
  std::size_t line_number_ = 0;
  std::optional<nlohmann::json> first_work_{};
  std::vector<database::GameId> old_ids_;
};

}  // namespace outflank::study
