#include "book/games/formats/ggf.hpp"

#include <algorithm>

#include "book/games/board_text.hpp"
#include "book/games/move_list.hpp"
#include "book/games/scanning.hpp"
#include "book/io/text.hpp"
#include "engine/rules/error.hpp"
#include "engine/rules/notation.hpp"

namespace outflank {
namespace ggf {
namespace {

std::string_view first_number(std::string_view text) {
  return leading({std::ranges::find_if(text, is_digit), text.end()}, is_digit);
}

// The size with flags around it, as in "s8r18".
void check_type(std::string_view type) {
  if (lower_case(type).find('a') != std::string::npos) {
    throw Error(ErrorCode::kUnsupportedGame,
                "TY " + excerpt(type) + " is an anti game, in which the fewest discs win");
  }
  const std::string_view size = first_number(type.substr(0, type.find('r')));
  check_board_size(size.empty() ? "8" : size);
}

void read_board(GameRecord& record, std::string_view value) {
  if (!record.game.moves().empty()) {
    throw Error(ErrorCode::kBadGame, "BO comes after the first move");
  }
  if (value.empty() || !is_digit(value[0])) {
    throw Error(ErrorCode::kBadBoard, "BO must begin with the board's size, 8");
  }
  check_board_size(first_number(value));
  try {
    record.game = Game(parse_board(value.substr(1)));
  } catch (const Error& error) {
    throw error.within("BO");
  }
}

void read_move(GameRecord& record, std::string_view value) {
  NotedMove noted{};
  try {
    noted = parse_ggf_move(value);
  } catch (const Error& error) {
    throw error.within("move " + std::to_string(record.game.next_move_number()));
  }
  const std::size_t before = record.game.moves().size();
  play_recorded_move(record.game, noted.move);
  if (record.game.moves().size() > before && (noted.note.score || noted.note.seconds)) {
    record.notes.resize(record.game.moves().size());
    record.notes.back() = noted.note;
  }
}

void read_property(GameRecord& record, std::string_view key, std::string_view value) {
  if (key == "B" || key == "W") {
    read_move(record, value);
  } else if (key == "GM") {
    if (const std::string game = lower_case(value); game != "othello" && game != "reversi") {
      throw Error(ErrorCode::kUnsupportedGame, "the game is " + excerpt(value) + ", not Othello");
    }
  } else if (key == "TY") {
    check_type(value);
  } else if (key == "BO") {
    read_board(record, value);
  } else if (key == "RE") {
    record.result = parse_outcome(value);
  } else if (key == "KM") {
    record.komi = parse_decimal(value).value_or(0);
  } else if (key == "TI") {
    record.black_clock = record.white_clock = value;
  } else if (key == "TB" || key == "TW") {
    (key == "TB" ? record.black_clock : record.white_clock) = value;
  } else if (key == "PB" || key == "PW") {
    (key == "PB" ? record.black : record.white) = value;
  } else if (key == "RB" || key == "RW") {
    (key == "RB" ? record.black_rating : record.white_rating) = value;
  } else if (key == "DT" || key == "PC") {
    (key == "DT" ? record.date : record.event) = value;
  }
}

// GGF has no escapes, so whatever a reader would take for the end of a value or a game must go.
void write_text(std::string& out, std::string_view key, std::string_view value) {
  out.append(key) += '[';
  for (const char c : printable(value)) {
    const char safe = c == '[' ? '(' : c == ']' ? ')' : c;
    if ((safe == ')' && out.back() == ';') || (safe == ';' && out.back() == '(')) {
      out += ' ';
    }
    out += safe;
  }
  out += ']';
}

void write_text_if_any(std::string& out, std::string_view key, std::string_view value) {
  if (!value.empty()) {
    write_text(out, key, value);
  }
}

// NBoard takes only a plain number. PlayOK puts a "?" before a rating that is still new.
void write_rating(std::string& out, std::string_view key, std::string_view rating) {
  std::string number(trim(rating));
  std::erase(number, '?');
  if (number.find_first_not_of("-.0123456789") == number.npos && parse_decimal(number)) {
    write_text(out, key, number);
  }
}

// The result, or "?" where GGF cannot say it. GGF has no win without a margin. NBoard cannot read a
// komi, so a result that includes one is left out. Nor can it read the ":s" of an agreed end, which
// is written as a normal one.
std::string result_text(const GameRecord& record) {
  std::optional<Outcome> outcome = record.outcome();
  const Position& last = record.game.position();
  const bool is_that_of_board = outcome && last.board.is_over() &&
                                outcome->margin == last.for_black(last.board.final_score());
  if (!outcome || outcome->winner_only || (record.komi != 0 && !is_that_of_board)) {
    return "?";
  }
  if (outcome->ending == Ending::kAgreed) {
    outcome->ending = Ending::kNormal;
  }
  return outcome_text(*outcome);
}

void write_moves(std::string& out, const GameRecord& record) {
  for (std::size_t index = 0; index < record.game.moves().size(); ++index) {
    const Move move = record.game.moves()[index];
    const MoveNote note = index < record.notes.size() ? record.notes[index] : MoveNote{};
    out += record.game.positions()[index].side == Color::kBlack ? "B[" : "W[";
    out += move == kPass ? "PA" : move_name(move);
    if (note.score || note.seconds) {
      out += '/' + (note.score ? decimal_text(*note.score) : "");
    }
    if (note.seconds) {
      out += '/' + seconds_text(*note.seconds);
    }
    out += ']';
  }
}

}  // namespace
}  // namespace ggf

GameRecord parse_ggf(std::string_view text) {
  std::string_view rest = trim(text);
  if (!rest.starts_with("(;")) {
    throw Error(ErrorCode::kBadGame, "a GGF game begins with \"(;\", not " + excerpt(rest));
  }
  rest.remove_prefix(2);
  GameRecord record;
  while (!(rest = trim(rest)).starts_with(";)")) {
    const std::string_view key = leading(rest, is_letter);
    const std::size_t close = rest.find(']');
    if (key.empty() || !rest.substr(key.size()).starts_with('[') || close == rest.npos) {
      const std::string place = "character " + std::to_string(rest.data() - text.data() + 1);
      const bool is_cut_off = close == rest.npos && !rest.ends_with(";)");
      throw Error(ErrorCode::kBadGame,
                  is_cut_off ? "the GGF game is cut off at " + place + ", before its \";)\""
                             : "the GGF game needs KEY[value] or \";)\" at " + place + ", not " +
                                   excerpt(rest));
    }
    ggf::read_property(record, upper_case(key),
                       trim(rest.substr(key.size() + 1, close - key.size() - 1)));
    rest.remove_prefix(close + 1);
  }
  return record;
}

std::string write_ggf(const GameRecord& record) {
  std::string out = "(;GM[Othello]";
  ggf::write_text(out, "PC", record.event);
  ggf::write_text_if_any(out, "DT", record.date);
  ggf::write_text(out, "PB", record.black);
  ggf::write_text(out, "PW", record.white);
  ggf::write_rating(out, "RB", record.black_rating);
  ggf::write_rating(out, "RW", record.white_rating);
  if (record.black_clock == record.white_clock) {
    ggf::write_text_if_any(out, "TI", record.black_clock);
  } else {
    ggf::write_text_if_any(out, "TB", record.black_clock);
    ggf::write_text_if_any(out, "TW", record.white_clock);
  }
  std::string board = board_text(record.game.start());
  std::ranges::replace(board, 'X', '*');
  out += "TY[8]RE[" + ggf::result_text(record) + "]BO[8 " + board + ']';
  ggf::write_moves(out, record);
  return out + ";)";
}

NotedMove parse_ggf_move(std::string_view text) {
  const std::string_view square = trim(take_field(text, '/'));
  const std::optional<Move> move = parse_move(square);
  if (!move) {
    throw Error(ErrorCode::kBadMove, excerpt(square) + " is not a square from a1 to h8 or a pass");
  }
  if (text.empty()) {
    return {*move, {}};
  }
  const std::optional<double> score = parse_decimal(take_field(text, '/'));
  return {*move, {score, parse_ggf_seconds(text)}};
}

std::optional<double> parse_ggf_seconds(std::string_view text) {
  constexpr double kMostSeconds = 1e9;
  std::optional<double> seconds;
  while (!text.empty()) {
    const std::optional<double> part = parse_decimal(take_field(text, ':'));
    seconds = seconds.value_or(0) * 60 + part.value_or(0);
    if (!part || *part < 0 || *seconds > kMostSeconds) {
      return std::nullopt;
    }
  }
  return seconds;
}

}  // namespace outflank
