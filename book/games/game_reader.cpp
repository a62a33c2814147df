#include "book/games/game_reader.hpp"

#include <algorithm>
#include <utility>

#include "book/games/board_text.hpp"
#include "book/games/formats/records.hpp"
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

FindNeighbour files_beside(const std::filesystem::path& path) {
  return [folder = path.parent_path()](const std::string& name) {
    std::error_code error;
    const bool is_there = std::filesystem::is_regular_file(folder / name, error);
    return is_there ? std::make_unique<ByteInput>(folder / name) : nullptr;
  };
}

}  // namespace

GameReader::GameReader(const std::filesystem::path& path, const TextOptions& options)
    : GameReader(std::make_unique<ByteInput>(path), path, options) {}

GameReader::GameReader(std::unique_ptr<ByteInput> bytes, const std::filesystem::path& path,
                       const TextOptions& options)
    : GameReader(std::move(bytes), path == "-" ? FindNeighbour() : files_beside(path), options) {}

GameReader::GameReader(std::unique_ptr<ByteInput> bytes, FindNeighbour neighbours,
                       TextOptions options)
    : bytes_(std::move(bytes)), options_(std::move(options)), neighbours_(std::move(neighbours)) {}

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

void GameReader::open() {
  if (bytes_->starts_with("\x1f\x8b") || bytes_->starts_with("PK\x03\x04") ||
      bytes_->starts_with("BZh")) {
    throw Error(ErrorCode::kBadFile, "the file is compressed; unpack it first");
  }
  if (bytes_->starts_with("SQLite format 3")) {
    throw Error(ErrorCode::kBadFile,
                "this is a database; `outflank db export` gives what it holds");
  }
  if (is_edax_book(*bytes_)) {
    throw Error(ErrorCode::kBadFile, "this is an Edax book, which `outflank book import` reads");
  }
  source_ = is_wthor(*bytes_)      ? open_wthor(*bytes_, neighbours_)
            : is_selfplay(*bytes_) ? open_selfplay(*bytes_)
                                   : open_text_games(*bytes_, options_);
}

std::optional<GameRecord> GameReader::next() {
  std::optional<GameRecord> record;
  try {
    if (!ended_ && !source_) {
      open();
    }
    record = ended_ ? std::nullopt : source_->next();
  } catch (const Error& error) {
    const ErrorCode code = error.code();
    ended_ = !source_ || code == ErrorCode::kIoError || code == ErrorCode::kTooLarge ||
             code == ErrorCode::kBadFile;
    if (ended_) {
      const bool is_placed = code == ErrorCode::kIoError || !error.place().empty();
      throw error.within(is_placed ? "" : file_place());
    }
    ++games_;
    throw error.within(place());
  }
  if (record) {
    ++games_;
  } else if (!std::exchange(ended_, true) && games_ == 0) {
    throw Error(ErrorCode::kNoGames,
                "no game or position found; the formats are move lists, boards, GGF, "
                "SGF, PGN, JSON, CSV, OBF and WTHOR",
                bytes_->name());
  }
  return record;
}

std::string GameReader::file_place() const {
  const std::optional<std::size_t> line = source_ ? source_->line_number() : std::nullopt;
  const std::string& name = bytes_->name();
  return line && !name.empty() ? name + ":" + std::to_string(*line) : name;
}

std::string GameReader::place() const {
  const std::string file = file_place();
  const std::string game = "game " + std::to_string(games_);
  return !file.empty() ? file + ": " + game : games_ > 1 ? game : "";
}

bool is_edax_book(ByteInput& bytes) {
  return bytes.starts_with("XADEKOOB");
}

}  // namespace outflank
