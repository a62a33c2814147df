#include "tools/play/saved_game.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <system_error>

#include "book/formats/ggf.hpp"
#include "book/game_reader.hpp"
#include "book/io/atomic_file.hpp"
#include "book/io/text.hpp"
#include "engine/error.hpp"
#include "engine/notation.hpp"

namespace outflank::play {
namespace {

bool holds_at_most_one_game(const std::filesystem::path& file) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(file, ignored) ||
      std::filesystem::file_size(file, ignored) == 0) {
    return true;
  }
  try {
    GameReader reader(file);
    reader.next();
    return !reader.next();
  } catch (const InputError&) {
    return false;
  }
}

void refuse_stdin(std::string_view name) {
  if (name == "-") {
    throw InputError("bad_value", "name a file: the standard streams carry the dialogue");
  }
}

}  // namespace

std::filesystem::path typed_path(std::string_view text) {
  if (text.size() > 2 && (text.front() == '"' || text.front() == '\'') &&
      text.back() == text.front()) {
    text = text.substr(1, text.size() - 2);
  }
  if (const char* home = std::getenv("HOME"); home != nullptr && text.starts_with("~/")) {
    return std::filesystem::path(home) / text.substr(2);
  }
  return text;
}

std::filesystem::path unused_game_file(const std::filesystem::path& folder) {
  std::filesystem::path file = folder / "outflank-game.ggf";
  std::error_code ignored;
  for (int number = 2; exists(std::filesystem::symlink_status(file, ignored)); ++number) {
    file = folder / fmt::format("outflank-game-{}.ggf", number);
  }
  return file;
}

void save_game(const std::filesystem::path& file, const GameRecord& record) {
  refuse_stdin(file.native());
  if (!holds_at_most_one_game(file)) {
    throw InputError("io_error", printable(file.native()) +
                                     " holds something other than one game; choose another name");
  }
  replace_file(file, write_ggf(record) + "\n");
}

Game load_game(const std::string& source) {
  refuse_stdin(source);
  return GameReader::from_argument(source).next().value_or(GameRecord{}).game;
}

std::string game_text(const Game& game) {
  const std::string start = game.start() == Position{} ? "" : board_text(game.start());
  return std::string(trim(start + " " + transcript(game.moves())));
}

}  // namespace outflank::play
