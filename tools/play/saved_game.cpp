#include "tools/play/saved_game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <iterator>
#include <system_error>

#include "book/analysis/openings.hpp"
#include "book/games/formats/ggf.hpp"
#include "book/games/formats/json_game.hpp"
#include "book/games/formats/pgn.hpp"
#include "book/games/formats/plain_text.hpp"
#include "book/games/formats/sgf.hpp"
#include "book/games/game_reader.hpp"
#include "book/io/atomic_file.hpp"
#include "book/io/text.hpp"
#include "engine/rules/continuation.hpp"
#include "engine/rules/error.hpp"
#include "engine/rules/notation.hpp"

namespace outflank::play {
namespace {

using Writer = std::string (*)(const GameRecord&);
constexpr std::array<Writer, 5> kWriters{write_ggf, write_pgn, write_sgf, write_json_game,
                                         write_transcript};

// The one game of a file.
struct HeldGame {
  GameRecord record;
  std::string other_tags;  // Lines of PGN, such as Site and Round, for which a record has no place.
  Writer write;            // The format that keeps the most of the file's text.
  bool keeps_all;          // False if the file says more than a record holds, such as variations.
};

[[noreturn]] void refuse_file(const std::filesystem::path& file, std::string_view content) {
  throw Error(ErrorCode::kBadFile,
              fmt::format("{} holds {}; choose another name", printable(file.string()), content));
}

void refuse_stdin(std::string_view name) {
  if (name == "-") {
    throw Error(ErrorCode::kBadValue, "name a file: the standard streams carry the dialogue");
  }
}

// Runs of letters and digits, so that layout and punctuation do not count.
std::vector<std::string> sorted_words(std::string_view text) {
  std::vector<std::string> words(1);
  for (const char c : text) {
    if (is_letter(c) || is_digit(c) || static_cast<unsigned char>(c) >= 0x80) {
      words.back() += to_lower(c);
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  std::erase(words, "");
  std::ranges::sort(words);
  return words;
}

// Tags that describe the moves are left out, since more moves would make them false.
std::string other_pgn_tags(const GameRecord& record, std::string_view text) {
  const std::string skipped = lower_case(write_pgn(record)) + "[plycount [termination ";
  std::string tags;
  while (!text.empty()) {
    const std::string_view line = trim(take_field(text, '\n'));
    const std::string start = lower_case(line.substr(0, line.find(' '))) + ' ';
    if (starts_with_pgn_tag(line) && line.find(']') == line.size() - 1 &&
        skipped.find(start) == skipped.npos) {
      tags.append(line) += '\n';
    }
  }
  return tags;
}

std::string file_text(const GameRecord& record, Writer write, std::string_view other_tags) {
  std::string text = write(record) + '\n';
  return write == write_pgn ? text.insert(text.find("\n\n") + 1, other_tags) : text;
}

HeldGame with_best_writer(GameRecord record, std::string_view text) {
  std::string tags = other_pgn_tags(record, text);
  const std::vector<std::string> words = sorted_words(text);
  const auto words_lost = [&](Writer write) {
    std::vector<std::string> lost;
    std::ranges::set_difference(words, sorted_words(file_text(record, write, tags)),
                                std::back_inserter(lost));
    return lost.size();
  };
  const Writer best = std::ranges::min(kWriters, {}, words_lost);
  const bool keeps_all = words_lost(best) == 0;
  return {std::move(record), std::move(tags), best, keeps_all};
}

// Nothing for a file that is missing or empty, or for a device.
std::optional<HeldGame> read_held_game(const std::filesystem::path& file) {
  refuse_stdin(file.string());
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(file, ignored) ||
      std::filesystem::file_size(file, ignored) == 0) {
    return std::nullopt;
  }
  try {
    GameReader reader(file);
    if (std::optional<GameRecord> record = reader.next(); record && !reader.next()) {
      return with_best_writer(std::move(*record), read_text_file(file, kMaxRecordBytes));
    }
  } catch (const Error& error) {
    if (error.code() == ErrorCode::kIoError) {
      throw;
    }
  }
  refuse_file(file, "something other than one game");
}

// Throws unless `game` can take the place of the held one with nothing lost.
void check_continues(const std::filesystem::path& file, const HeldGame& held, const Game& game) {
  if (game != held.record.game && !continues(game, held.record.game)) {
    refuse_file(file, "a game that this one does not continue");
  }
  if (held.record.result) {
    refuse_file(file, "a game that has its result");
  }
  if (!held.keeps_all) {
    refuse_file(file, "tags or comments that a save would lose");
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

GameRecord with_moves(GameRecord record, const Game& game) {
  if (game != record.game) {
    const auto difference = std::ranges::mismatch(game.moves(), record.game.moves()).in1;
    record.notes.resize(std::min(std::ssize(record.notes), difference - game.moves().begin()));
    const int first_new = game.move_number(game.positions()[difference - game.moves().begin()]);
    record.comments.erase(record.comments.lower_bound(first_new), record.comments.end());
    record.result.reset();
    record.answers.clear();
    record.game = game;
  }
  return record;
}

GameRecord GameFiles::load(const std::string& source) {
  refuse_stdin(source);
  GameRecord record =
      GameReader::from_argument(spell_out_argument(source), text_).next().value_or(GameRecord{});
  seen_.push_back({source, record.game});
  return record;
}

void GameFiles::check_room(const std::filesystem::path& file, const Game& game) {
  const std::optional<HeldGame> held = read_held_game(file);
  if (held && (game != held->record.game || !game.position().board.is_over())) {
    check_continues(file, *held, game);
  }
}

void GameFiles::save(const std::filesystem::path& file, const GameRecord& record, Replace replace) {
  const std::optional<HeldGame> held = read_held_game(file);
  if (!held) {
    replace_file(file, write_ggf(record) + '\n');
  } else if (const Game& old = held->record.game; old != record.game) {
    const auto is_held = [&](const Seen& seen) {
      return seen.game == old && is_same_file(seen.file, file);
    };
    if (replace == Replace::kNothing || std::ranges::none_of(seen_, is_held)) {
      check_continues(file, *held, record.game);
    }
    const GameRecord saved =
        continues(record.game, old) ? with_moves(held->record, record.game) : record;
    const bool has_same_players =
        saved.black == held->record.black && saved.white == held->record.white;
    replace_file(file, file_text(saved, held->write, has_same_players ? held->other_tags : ""));
  }
  seen_.push_back({file, record.game});
}

std::string game_text(const Game& game) {
  const std::string start = game.start() == Position{} ? "" : board_text(game.start());
  return std::string(trim(start + " " + transcript(game.moves())));
}

}  // namespace outflank::play
