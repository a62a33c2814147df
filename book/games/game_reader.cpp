#include "book/games/game_reader.hpp"

#include <algorithm>
#include <utility>

#include "book/games/board_text.hpp"
#include "book/games/formats/records.hpp"
#include "book/games/formats/source.hpp"
#include "book/games/move_list.hpp"
#include "book/io/text.hpp"
#include "engine/rules/error.hpp"

namespace outflank {
namespace {

bool looks_like_file_name(const std::string& argument) {
  const bool is_link =
      argument.find("://") != argument.npos || argument.find("kifu=") != argument.npos;
  if (is_link || begins_record(trim(argument)) || looks_like_board(argument) ||
      argument.find('\n') != argument.npos || scan_move_list(argument).unread.empty()) {
    return false;
  }
  const std::string suffix = std::filesystem::path(argument).extension().string();
  const bool has_suffix =
      suffix.size() > 2 && std::all_of(suffix.begin() + 1, suffix.end(), is_letter);
  // The name of an opening may hold a slash too.
  const ScannedMoves first_word = scan_move_list(argument.substr(0, argument.find(' ')));
  const bool begins_with_moves = !first_word.moves.empty() && first_word.unread.empty();
  return has_suffix || (argument.find('/') != argument.npos && !begins_with_moves);
}

// In a file such a line might pass for a title, but an argument has to be a game.
void refuse_if_title(const std::string& argument) {
  try {
    GameReader(std::string(), argument).next();
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kNoGames || argument.find('\n') != argument.npos) {
      return;  // The caller's own reader will report it.
    }
    try {
      parse_move_list(argument);
    } catch (const Error& cause) {
      const bool has_moves = !scan_move_list(argument).moves.empty();
      throw Error(
          cause.code(),
          cause.what() + std::string(has_moves ? "" : "; nor is there a file of that name"));
    }
  }
}

}  // namespace

struct GameReader::Parts {
  std::unique_ptr<ByteInput> bytes;
  TextOptions options;
  std::optional<std::filesystem::path> folder{};
  std::unique_ptr<GameSource> source{};
  std::size_t games = 0;  // Good and bad.
  bool ended = false;

  void open() {
    if (bytes->starts_with("\x1f\x8b") || bytes->starts_with("PK\x03\x04") ||
        bytes->starts_with("BZh")) {
      throw Error(ErrorCode::kBadFile, "the file is compressed; unpack it first");
    }
    if (is_edax_book(*bytes)) {
      throw Error(ErrorCode::kBadFile, "this is an Edax book, which `outflank book import` reads");
    }
    source = is_wthor(*bytes)      ? open_wthor(*bytes, folder)
             : is_selfplay(*bytes) ? open_selfplay(*bytes)
                                   : open_text_games(*bytes, options);
  }

  std::string file_place() const {
    const std::optional<std::size_t> line = source ? source->line_number() : std::nullopt;
    const std::string& name = bytes->name();
    return line && !name.empty() ? name + ":" + std::to_string(*line) : name;
  }
};

GameReader::GameReader(const std::filesystem::path& path, const TextOptions& options)
    : GameReader(std::make_unique<ByteInput>(path), path, options) {}

GameReader::GameReader(std::unique_ptr<ByteInput> bytes, const std::filesystem::path& path,
                       const TextOptions& options)
    : parts_(std::make_unique<Parts>(Parts{std::move(bytes), options})) {
  if (path != "-") {
    parts_->folder = path.parent_path();
  }
}

GameReader::GameReader(std::string name, std::string text)
    : GameReader(std::make_unique<ByteInput>(std::move(name), std::move(text)), "-") {}

GameReader GameReader::from_argument(const std::string& argument, const TextOptions& options) {
  std::error_code error;
  if (argument == "-" || std::filesystem::exists(argument, error) ||
      looks_like_file_name(argument)) {
    return GameReader(std::filesystem::path(argument), options);
  }
  refuse_if_title(argument);
  return GameReader(std::string(), argument);
}

GameReader::GameReader(GameReader&&) noexcept = default;
GameReader::~GameReader() = default;

std::optional<GameRecord> GameReader::next() {
  Parts& parts = *parts_;
  std::optional<GameRecord> record;
  try {
    if (!parts.ended && !parts.source) {
      parts.open();
    }
    record = parts.ended ? std::nullopt : parts.source->next();
  } catch (const Error& error) {
    const ErrorCode code = error.code();
    parts.ended = !parts.source || code == ErrorCode::kIoError || code == ErrorCode::kTooLarge ||
                  code == ErrorCode::kBadFile;
    if (parts.ended) {
      const bool is_placed = code == ErrorCode::kIoError || !error.place().empty();
      throw error.within(is_placed ? "" : parts.file_place());
    }
    ++parts.games;
    throw error.within(place());
  }
  if (record) {
    ++parts.games;
  } else if (!std::exchange(parts.ended, true) && parts.games == 0) {
    throw Error(ErrorCode::kNoGames,
                "no game or position found; the formats are move lists, boards, GGF, "
                "SGF, PGN, JSON, CSV, OBF and WTHOR",
                parts.bytes->name());
  }
  return record;
}

std::string GameReader::place() const {
  const std::string file = parts_->file_place();
  const std::string game = "game " + std::to_string(parts_->games);
  return !file.empty() ? file + ": " + game : parts_->games > 1 ? game : "";
}

bool is_edax_book(ByteInput& bytes) {
  return bytes.starts_with("XADEKOOB");
}

}  // namespace outflank
