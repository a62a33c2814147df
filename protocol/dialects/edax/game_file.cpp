#include "protocol/dialects/edax/game_file.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <system_error>

#include "book/games/formats/ggf.hpp"
#include "book/games/formats/pgn.hpp"
#include "book/games/formats/plain_text.hpp"
#include "book/games/formats/sgf.hpp"
#include "book/games/game_reader.hpp"
#include "book/games/move_list.hpp"
#include "book/io/atomic_file.hpp"
#include "book/io/text.hpp"

namespace outflank::edax {
namespace {

struct SavedFormat {
  std::string_view extension;
  std::string (*write)(const GameRecord&);
  bool (*has_form)(std::string_view text);
};

// The reader of games skips titles and notes, which a saved game does not have.
bool is_bare_transcript(std::string_view text) {
  parse_moves_or_board(text);
  return text.find('\n') == text.npos;
}

bool is_bare_tree(std::string_view text) {
  return text.starts_with("(;") && text.ends_with(')');
}

constexpr auto kSavedFormats = std::to_array<SavedFormat>({
    {".txt", write_transcript, is_bare_transcript},
    {".ggf", write_ggf, is_bare_tree},
    {".sgf", write_sgf, is_bare_tree},
    {".pgn", write_pgn, starts_with_pgn_tag},
});

bool holds_at_most_one_game(const std::filesystem::path& file, const SavedFormat& format) {
  try {
    const std::string text = read_text_file(file, kMaxRecordBytes);
    GameReader reader("", text);
    return trim(text).empty() || (format.has_form(trim(text)) && reader.next() && !reader.next());
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

void save_game(const Game& game, const std::filesystem::path& file) {
  const std::string name = printable(file.string());
  const std::string extension = lower_case(file.extension().string());
  const auto* format = std::ranges::find(kSavedFormats, extension, &SavedFormat::extension);
  if (format == kSavedFormats.end()) {
    throw Error(ErrorCode::kBadValue, "a game's name must end in .txt, .ggf, .sgf or .pgn", name);
  }
  if (std::error_code ignored;
      std::filesystem::exists(file, ignored) &&
      !(std::filesystem::is_regular_file(file, ignored) && holds_at_most_one_game(file, *format))) {
    throw Error(ErrorCode::kBadFile,
                "it holds something other than one saved game; choose another name", name);
  }
  replace_file(file, std::string(trim(format->write({.game = game}))) + '\n');
}

Game load_game(const std::filesystem::path& file) {
  // A pipe or the standard input would hold up the session.
  if (std::error_code ignored; file == "-" || !std::filesystem::is_regular_file(file, ignored)) {
    throw Error(ErrorCode::kIoError, "there is no such file", printable(file.string()));
  }
  // A game without moves is saved as an empty line.
  if (ByteInput(file).peek(2) == "\n") {
    return {};
  }
  return GameReader(file).next().value().game;
}

}  // namespace outflank::edax
