// Lines that only one program writes.
#include <algorithm>
#include <array>

#include "book/games/formats/plain/forms.hpp"
#include "book/games/formats/plain/words.hpp"
#include "book/games/formats/records.hpp"
#include "book/io/text.hpp"
#include "engine/rules/error.hpp"
#include "engine/rules/notation.hpp"

namespace outflank::plain {
namespace {

std::string_view take_word(std::string_view& text) {
  text = trim(text);
  return take_field(text, ' ');
}

// "d6  -0.31  book  d6 c3 d3", under the diagram of `outflank analyse`.
bool is_analysed_line(std::string_view line) {
  constexpr std::array<std::string_view, 4> kKinds{"book", "estimate,", "wld", "exact"};
  const std::string_view move = take_word(line);
  take_word(line);
  return std::ranges::count(kKinds, take_word(line)) != 0 && parse_move(move);
}

// "|  2: E2/0.50/0.30", above the diagram of the GGS server.
bool is_ggs_last_move(std::string_view line) {
  if (take_word(line) != "|") {
    return false;
  }
  const std::string_view number = take_word(line);
  return number.ends_with(':') && is_digit(number[0]) && parse_move(trim(take_field(line, '/')));
}

// The label of a line such as "Black disks: 23" as a bare key, if Othello Sensei writes it.
std::optional<std::string> sensei_key(std::string_view line) {
  constexpr std::array<std::string_view, 8> kKeys{"round", "black",      "white",      "tournament",
                                                  "year",  "blackdisks", "whitedisks", "notes"};
  const std::size_t colon = line.find(':');
  std::string key = colon == line.npos ? "" : bare_key(line.substr(0, colon));
  return std::ranges::count(kKeys, key) != 0 ? std::optional(std::move(key)) : std::nullopt;
}

// The notes may run over many lines and name moves. They end where another game begins.
void skip_sensei_notes(Page& page) {
  while (const std::optional<std::string_view> next = page.input.peek_line()) {
    const std::string line(*next);
    if (begins_record(trim(line)) || is_sensei_game(page, line)) {
      return;
    }
    page.take_line();
  }
}

}  // namespace

bool is_engine_report(Page& /*page*/, std::string_view line) {
  return is_analysed_line(line) || is_ggs_last_move(line);
}

std::optional<GameRecord> skip_line(Page& page) {
  page.take_line();
  return std::nullopt;
}

bool is_logistello_game(Page& /*page*/, std::string_view line) {
  line = trim(line);
  return line.starts_with('+') && is_square_at(line, 1);
}

// The sign of a move is its colour. After the colon come Black's margin and a figure of no use.
std::optional<GameRecord> read_logistello_game(Page& page) {
  const std::string line = plain_typography(page.take_line());
  std::string_view rest = line;
  GameRecord record;
  for (std::string_view moves = take_field(rest, ':'); !(moves = trim(moves)).empty();
       moves.remove_prefix(3)) {
    if ((moves[0] != '+' && moves[0] != '-') || !is_square_at(moves, 1)) {
      throw bad_move(record.game, moves.substr(0, 3), "is not + or - and a square");
    }
    record.game.play_after_forced_pass(square_at(moves, 1));
    const Color mover = other(record.game.position().side);
    if (moves[0] != (mover == Color::kBlack ? '+' : '-')) {
      record.game.undo();
      throw bad_move(record.game, moves.substr(0, 3),
                     "is out of turn: " + color_name(mover) + " is to move");
    }
  }
  record.result = parse_outcome(take_word(rest));
  return record;
}

// Such labels could also stand above the next game. Only "Black disks" shows that they are Othello
// Sensei's, and belong to the game before them.
bool has_sensei_labels(Page& page, std::size_t offset) {
  constexpr int kMostLabels = 8;
  std::optional<std::string_view> next = page.input.peek_optional_line(offset);
  for (int labels = 0; labels < kMostLabels && next && sensei_key(*next); ++labels) {
    if (sensei_key(*next) == "blackdisks") {
      return true;
    }
    offset += next->size() + 1;
    next = page.input.peek_line(offset);
  }
  return false;
}

bool is_sensei_game(Page& page, std::string_view line) {
  return is_square_at(trim(line), 0) && has_sensei_labels(page, line.size() + 1);
}

// This is a saved file, and no program is waiting for an answer to its first line. So it is read to
// its end even if the input pauses.
std::optional<GameRecord> read_sensei_game(Page& page) {
  const std::string moves = page.take_line();
  Details details;
  while (const auto key = sensei_key(page.input.peek_line().value_or(""))) {
    const std::string line = page.take_line();
    if (const std::optional<Detail> detail = detail_named(*key)) {
      details[*detail] = trim(line.substr(line.find(':') + 1));
    } else if (key == "notes") {
      skip_sensei_notes(page);
    }
  }
  GameRecord record = record_with(std::move(details));
  record.game = parse_move_list(moves);
  return record;
}

}  // namespace outflank::plain
