// What the game reader needs of each family of formats.
#pragma once

#include <filesystem>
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

bool is_wthor(ByteInput& bytes);
// Takes names from the files in `folder`, if there is one and it has them.
std::unique_ptr<GameSource> open_wthor(ByteInput& bytes,
                                       const std::optional<std::filesystem::path>& folder);

}  // namespace outflank
