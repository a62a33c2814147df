#include "book/games/move_list.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "book/games/board_text.hpp"
#include "book/games/scanning.hpp"
#include "book/io/text.hpp"
#include "engine/rules/error.hpp"

namespace outflank {
namespace {

// Komi can take a margin past 64, but -127 is how Edax marks an unfinished game.
constexpr double kUnfinishedMargin = 127;
constexpr std::string_view kMoveSeparators = ",;.:-/|()[]\"'`*!?>_=";
constexpr std::array<std::string_view, 6> kPassWords{"passed", "passes", "pass", "pa", "ps", "--"};
constexpr std::array<std::string_view, 21> kFillerWords{
    "black", "white",  "b",      "w",       "wins",     "won",   "by",
    "on",    "time",   "draw",   "discs",   "move",     "moves", "final",
    "score", "result", "resign", "resigns", "resigned", "r",     "t"};

// The "a1" of "a10", on a larger board, is no square of ours.
bool starts_with_square(std::string_view text) {
  return is_square_at(text, 0) && text.substr(1, 2) != "10";
}

bool starts_with_larger_board_square(std::string_view text) {
  return text.size() >= 2 && text[0] >= 'a' && text[0] <= 'j' && text[1] >= '1' && text[1] <= '9';
}

std::size_t pass_length(std::string_view text) {
  if (text.starts_with("---")) {
    return 0;
  }
  for (const std::string_view word : kPassWords) {
    if (text.starts_with(word)) {
      const std::string_view rest = text.substr(word.size());
      if (rest.empty() || !is_letter(rest[0]) || rest[0] == 'p' || starts_with_square(rest)) {
        return word.size();
      }
    }
  }
  return 0;
}

// A move number or a result, such as "12", "37-27", "1/2-1/2" or "+6.5".
std::string_view leading_figures(std::string_view text) {
  std::size_t size = 1;
  for (; size < text.size(); ++size) {
    const std::string_view rest = text.substr(size);
    if (rest.size() > 3 && rest.starts_with(" - ") && is_digit(rest[3])) {
      size += 2;
    } else if (!is_digit(rest[0]) && !(rest.size() > 1 && is_digit(rest[1]) &&
                                       std::string_view("-:/.").find(rest[0]) != text.npos)) {
      break;
    }
  }
  return text.substr(0, size);
}

std::size_t take_figures(std::string_view text, ScannedMoves& list) {
  const std::string_view figures = leading_figures(text);
  if (!std::ranges::all_of(figures, is_digit)) {
    list.result = parse_outcome(figures);
  } else if (list.moves.empty() && figures.size() <= 3) {
    list.first_number = std::stoi(std::string(figures));
  }
  return figures.size();
}

// Adds the first token of `text`, which is in lower case, to the list. Returns its length, or 0 if
// it is unknown.
std::size_t take_token(std::string_view text, ScannedMoves& list) {
  if (starts_with_square(text)) {
    list.moves.push_back(square_at(text, 0));
    list.result.reset();
    return 2;
  }
  if (is_blank(text[0])) {
    return 1;
  }
  if (const std::size_t size = pass_length(text)) {
    list.moves.push_back(kPass);
    return size;
  }
  if (starts_comment(text)) {
    return std::min(text.find('\n'), text.size());
  }
  if (text[0] == '{') {
    return text.find('}') + 1;
  }
  const bool is_signed = (text[0] == '+' || text[0] == '-') && text.size() > 1 && is_digit(text[1]);
  if (is_digit(text[0]) || is_signed) {
    return take_figures(text, list);
  }
  for (const std::string_view draw : {"½-½", "½ - ½", "½:½"}) {
    if (text.starts_with(draw)) {
      list.result = Outcome{};
      return draw.size();
    }
  }
  if (text.starts_with("b+") || text.starts_with("w+")) {
    const std::string_view word = leading(text, [](char c) { return !is_blank(c) && c != ')'; });
    list.result = parse_outcome(word);
    return list.result ? word.size() : 0;
  }
  if (text.starts_with("---")) {
    return leading(text, [](char c) { return c == '-'; }).size();
  }
  if (kMoveSeparators.find(text[0]) != text.npos) {
    return 1;
  }
  const std::string_view word = leading(text, is_letter);
  if (word == "p") {
    list.moves.push_back(kPass);
    return 1;
  }
  const bool is_square = word.size() == 1 && text.size() > 1 && is_digit(text[1]);
  return !is_square && std::ranges::count(kFillerWords, word) != 0 ? word.size() : 0;
}

Ending ending_of_word(std::string_view word) {
  if (word.starts_with('r') || word.starts_with('f')) {
    return Ending::kResigned;
  }
  if (word.starts_with('t')) {
    return Ending::kTimeout;
  }
  return word.starts_with('s') ? Ending::kAgreed : Ending::kNormal;
}

}  // namespace

std::optional<Outcome> parse_outcome(std::string_view text) {
  const std::string word = lower_case(trim(plain_typography(text)));
  if (word == "draw" || word == "1/2-1/2" || word == "½-½") {
    return Outcome{};
  }
  if (word.starts_with("b+") || word.starts_with("w+")) {
    const double sign = word[0] == 'b' ? 1 : -1;
    const std::optional<double> margin = parse_decimal(word.substr(2));
    return Outcome{sign * margin.value_or(1), ending_of_word(word.substr(2)), !margin};
  }
  const std::size_t split = std::min(word.find_first_of("-:", 1), word.size());
  const std::optional<double> first = parse_decimal(word.substr(0, split));
  const std::string rest = word.substr(std::min(split + 1, word.size()));
  if (!first || std::abs(*first) >= kUnfinishedMargin) {
    return std::nullopt;
  }
  if (const std::optional<double> second = parse_decimal(rest)) {
    return outcome_of_counts(*first, *second);
  }
  if (!std::ranges::all_of(rest, is_letter)) {
    return std::nullopt;
  }
  return Outcome{*first, ending_of_word(rest)};
}

std::optional<Outcome> outcome_of_counts(double black, double white) {
  if (black < 0 || white < 0 || black + white == 0 || black + white > kMaxDiscs) {
    return std::nullopt;
  }
  if (black == white) {
    return Outcome{};
  }
  if (black + white <= 2) {  // Points, not discs.
    return Outcome{.margin = black > white ? 1.0 : -1.0, .winner_only = true};
  }
  return Outcome{.margin = black > white ? kMaxDiscs - 2 * white : 2 * black - kMaxDiscs};
}

std::string margin_text(double discs) {
  return decimal_text(discs, 6);
}

std::string outcome_text(const Outcome& outcome) {
  constexpr std::array<std::string_view, 4> kEndingLetters{"", "r", "t", "s"};
  const std::string letter(kEndingLetters[static_cast<std::size_t>(outcome.ending)]);
  if (outcome.winner_only) {
    return (outcome.margin > 0 ? "B+" : "W+") + letter;
  }
  return (outcome.margin >= 0 ? "+" : "") + margin_text(outcome.margin) +
         (letter.empty() ? "" : ":") + letter;
}

bool holds_obf_answers(std::string_view text) {
  text = trim(text);
  if (!text.starts_with(';')) {
    return false;
  }
  text.remove_prefix(1);
  const std::string_view entry = take_field(text, ';');
  const std::size_t moves = scan_move_list(entry).moves.size();
  const bool ends_with_semicolon = text.data() != entry.data() + entry.size();
  return entry.find(':') != entry.npos || moves == 0 || (moves == 1 && ends_with_semicolon);
}

ScannedMoves scan_move_list(std::string_view text) {
  const std::string plain = plain_typography(text);
  const std::string lower = lower_case(plain);
  ScannedMoves list;
  list.moves.reserve(kSquareCount);
  for (std::size_t at = 0; at < lower.size();) {
    const std::size_t size = take_token(std::string_view(lower).substr(at), list);
    if (size == 0) {
      list.unread = plain.substr(at);
      break;
    }
    at += size;
  }
  return list;
}

Error bad_move(const Game& game, std::string_view text, const std::string& cause) {
  return {ErrorCode::kBadMove,
          "move " + std::to_string(game.next_move_number()) + ", " + excerpt(text) + ", " + cause};
}

void play_recorded_move(Game& game, Move move) {
  if (move != kPass || !game.position().board.is_over()) {
    game.play_after_forced_pass(move);
  }
}

void play_move_list(Game& game, const ScannedMoves& list) {
  // A game on a larger board has an illegal move long before its first square that is off our
  // board. So the message names that square too.
  const std::string unread = lower_case(list.unread.substr(0, 3));
  const bool off_board = starts_with_larger_board_square(unread);
  const std::string off_board_cause = "is off the board; only 8x8 games are read, not 10x10";
  try {
    for (const Move move : list.moves) {
      play_recorded_move(game, move);
    }
  } catch (const Error& error) {
    if (!off_board) {
      throw;
    }
    const std::string square = unread.substr(0, unread.ends_with("10") ? 3 : 2);
    throw Error(error.code(), error.what() + (" (and " + square + " " + off_board_cause + ")"));
  }
  if (!list.unread.empty()) {
    const std::string_view word = leading(list.unread, [](char c) { return !is_blank(c); });
    throw bad_move(game, word,
                   off_board ? off_board_cause : "is not a square from a1 to h8 or a pass");
  }
}

Game parse_move_list(std::string_view text, const Position& start) {
  const ScannedMoves list = scan_move_list(text);
  Game game(start);
  play_move_list(game, list);
  if (list.moves.empty() && std::ranges::any_of(text, is_alphanumeric)) {
    throw bad_move(game, trim(text), "is not a square from a1 to h8");
  }
  return game;
}

Game parse_moves_or_board(std::string_view text) {
  if (!looks_like_board(text)) {
    return parse_move_list(text);
  }
  const BoardAndRest board = parse_leading_board(text);
  if (holds_obf_answers(board.rest)) {
    return Game(board.position);
  }
  return parse_move_list(board.rest, board.position);
}

}  // namespace outflank
