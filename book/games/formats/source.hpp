// What the game reader needs of each family of formats.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "book/games/game_record.hpp"
#include "book/io/input.hpp"

namespace outflank {

class GameSource {
 public:
  virtual ~GameSource() = default;

  // Nothing at the end. A bad game is consumed before its Error is thrown. After the codes
  // kIoError, kTooLarge and kBadFile there is no way to go on.
  virtual std::optional<GameRecord> next() = 0;
  // The line of the latest game or error, if the format has lines.
  virtual std::optional<std::size_t> line_number() const { return std::nullopt; }
};

// Every text format, in any mixture.
std::unique_ptr<GameSource> open_text_games(ByteInput& bytes, const TextOptions& options);

bool is_selfplay(ByteInput& bytes);
std::unique_ptr<GameSource> open_selfplay(ByteInput& bytes);

// Opens the file of that name that came with the games, or returns null.
using FindNeighbour = std::function<std::unique_ptr<ByteInput>(const std::string& name)>;

bool is_wthor(ByteInput& bytes);
bool is_wthor_names(ByteInput& bytes);  // A file of players or of tournaments.
// Takes the names from such files, if there are any. `neighbours` may be empty.
std::unique_ptr<GameSource> open_wthor(ByteInput& bytes, const FindNeighbour& neighbours);

}  // namespace outflank
