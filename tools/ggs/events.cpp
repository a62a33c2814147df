#include "tools/ggs/events.hpp"

#include <algorithm>
#include <span>

#include "book/games/board_text.hpp"
#include "book/games/formats/ggf.hpp"
#include "book/io/text.hpp"
#include "engine/rules/error.hpp"
#include "engine/rules/notation.hpp"

namespace outflank::ggs {
namespace {

using Words = std::vector<std::string_view>;
using Lines = std::span<const std::string>;

constexpr std::string_view kServicePrefix = "/os: ";
constexpr int kMostMovesOfASide = 60;  // With its passes.

// Two players; then the columns' letters, eight rows, the letters again and the side to move.
constexpr std::size_t kSeatLines = 2;
constexpr std::size_t kStateLines = kSeatLines + 11;

void require_form(bool holds, std::string_view what, std::string_view text) {
  if (!holds) {
    throw Error(ErrorCode::kBadGame, "expected " + std::string(what) + ", not " + excerpt(text));
  }
}

// Ids are the only text of the server's that is ever sent back to it.
bool is_id(std::string_view word) {
  return word.size() > 1 && word[0] == '.' && word.find_first_not_of(".0123456789") == word.npos;
}

GameType read_type(std::string_view text) {
  const bool synchro = text.starts_with('s');
  const std::string_view rest = text.substr(synchro ? 1 : 0);
  const std::string_view size = rest.substr(0, rest.find_first_not_of("0123456789"));
  return {.text = std::string(text),
          .is_othello = size == "8" && rest.find('a') == rest.npos,
          .synchro = synchro,
          .komi = rest.find('k') != rest.npos};
}

// "02:00", "01:30:00", "2.00:00:00" with days, or "-00:03".
double read_duration(std::string_view text) {
  constexpr double kSecondsOfADay = 24 * 60 * 60;
  if (text.empty() || text.starts_with('-')) {
    return 0;
  }
  const bool has_days = text.find('.') < text.find(':');
  const std::optional<double> days = has_days ? parse_ggf_seconds(take_field(text, '.')) : 0;
  const std::optional<double> seconds = parse_ggf_seconds(text);
  require_form(days && seconds, "a time", text);
  return *days * kSecondsOfADay + *seconds;
}

struct ClockPart {
  double seconds = 0;
  bool is_marked = false;  // By an N. An increment then only gives back the time that was used.
  double moves = 0;        // That it is for. 0 if it names no number.
};

// "02:00", "02:00,N10", or with the moves made so far "02:00,N3:10".
ClockPart read_clock_part(std::string_view text) {
  ClockPart part{.seconds = read_duration(take_field(text, ',')),
                 .is_marked = text.starts_with('N')};
  text.remove_prefix(part.is_marked ? 1 : 0);
  part.moves = parse_decimal(text.substr(text.find(':') + 1)).value_or(0);
  return part;
}

// "MAIN/INCREMENT/EXTENSION". The extension only lets a game that is lost on time be finished.
GgsClock read_clock(std::string_view text) {
  const ClockPart main = read_clock_part(take_field(text, '/'));
  const ClockPart increment = read_clock_part(take_field(text, '/'));
  const ClockPart extension = read_clock_part(text);
  const double extensions = extension.moves > 0 ? kMostMovesOfASide / extension.moves : 1;
  return {.main = main.seconds,
          .increment = increment.is_marked || increment.moves > 1 ? 0 : increment.seconds,
          .longest = main.seconds + kMostMovesOfASide * increment.seconds +
                     std::max(extensions, 1.0) * extension.seconds,
          .has_periods = main.moves > 0};
}

// "+ .8 1720.0 alice 01:00//02:00 8b U 1720.0 bob". Then may come bob's clock, if it differs, and
// the id of an adjourned match.
Challenge read_challenge(const Words& words) {
  require_form(words.size() >= 9, "a challenge", words[1]);
  const bool has_two_clocks = words.size() > 9 && !is_id(words[9]);
  return {.id = std::string(words[1]),
          .challenger = std::string(words[3]),
          .challenged = std::string(words[8]),
          .type = read_type(words[5]),
          .rated = words[6] != "U",
          .clocks = {read_clock(words[4]), read_clock(words[has_two_clocks ? 9 : 4])}};
}

// "+ match .5 1720 alice 1720 bob 8b U". At the end it begins with "-", and goes on with the
// result, "aborted" or "alice left".
Event read_match_news(const Words& words) {
  require_form(words.size() >= 9, "two players and a type", words[2]);
  const std::string id(words[2]);
  const std::array players{std::string(words[4]), std::string(words[6])};
  if (words[0] == "+") {
    return MatchStart{id, players, read_type(words[7])};
  }
  const bool has_result = words.size() == 10 || (words.size() > 10 && words[10] != "left");
  return GameEnd{id, true, players, has_result ? parse_decimal(words[9]) : std::nullopt};
}

// "end .5.0 ( alice vs. bob ) +2.00".
GameEnd read_board_end(const Words& words) {
  require_form(words.size() >= 8, "two players and a result", words[1]);
  return {std::string(words[1]),
          false,
          {std::string(words[3]), std::string(words[5])},
          parse_decimal(words[7])};
}

// "alice    (1720.0 *) 00:56,1:0//02:00,1:0". A name may hold any sign but a blank.
Seat read_seat(std::string_view line) {
  const auto [name, rest] = first_word_and_rest(line);
  const std::size_t close = rest.find(')');
  require_form(rest.starts_with('(') && close != rest.npos, "a player and a clock", line);
  return {std::string(name), std::string(first_word_and_rest(rest.substr(1)).first),
          read_clock(trim(rest.substr(close + 1)))};
}

Position read_drawn_board(Lines state) {
  std::string text;
  for (const std::string& row : state.subspan(kSeatLines + 1, 8)) {
    const Words words = split_words(row);
    require_form(words.size() >= 9, "a row of the board", row);
    for (const std::string_view cell : std::span(words).subspan(1, 8)) {
      text += cell;
    }
  }
  return parse_board(text + ' ' + std::string(first_word_and_rest(state.back()).first));
}

// "12: F5/1.50/3.47". The server repeats the square as the player spelt it, which may be "f05" or
// even span two lines. So nothing but the record of a game depends on these lines.
std::optional<NotedMove> read_move_line(std::string_view line, std::string_view number) {
  auto [label, text] = first_word_and_rest(line);
  std::string square(trim(take_field(text, '/')));
  std::erase_if(square, [](char c) { return c == '0' || !(is_letter(c) || is_digit(c)); });
  const std::optional<Move> move = parse_move(square);
  if (!move || !label.ends_with(':') || !label.starts_with(number)) {
    return std::nullopt;
  }
  return NotedMove{*move, {parse_decimal(take_field(text, '/')), parse_ggf_seconds(text)}};
}

// The lines are "3 move(s)", the state at the start if a move has been made, and the moves.
GameRecord read_history(Lines lines, const Position& now) {
  if (lines.size() > kStateLines) {
    GameRecord record{.game = Game(read_drawn_board(lines.subspan(1, kStateLines)))};
    for (const std::string& line : lines.subspan(1 + kStateLines)) {
      const auto noted = read_move_line(line, std::to_string(record.notes.size() + 1) + ':');
      if (noted && record.game.position().board.is_legal(noted->move)) {
        record.game.play(noted->move);
        record.notes.push_back(noted->note);
      }
    }
    if (record.game.position() == now) {
      return record;
    }
  }
  return {.game = Game(now)};
}

// The first line is "join .5 8k K?" or "update .5 8k K1.5". The state is counted from the end.
std::optional<Event> read_board_news(const Words& words, Lines lines) {
  require_form(words.size() >= 4, "a type and a komi", lines[0]);
  BoardNews news{.id = std::string(words[1]),
                 .type = read_type(words[2]),
                 .komi = parse_decimal(words[3].substr(1))};
  if (!news.type.is_othello) {
    return std::nullopt;
  }
  require_form(lines.size() > 1 + kStateLines, "a drawn board", lines[0]);
  const Lines state = lines.last(kStateLines);
  news.seats = {read_seat(state[0]), read_seat(state[1])};
  if (state[0].find(" O)") != std::string::npos) {
    std::swap(news.seats[0], news.seats[1]);
  }
  news.position = read_drawn_board(state);
  if (words[0] == "join") {
    news.history = read_history(lines.subspan(1, lines.size() - 1 - kStateLines), news.position);
  } else if (const std::optional<NotedMove> last = read_move_line(lines[1], "")) {
    news.last_note = last->note;
  }
  return news;
}

}  // namespace

bool is_from_service(const Message& message) {
  return message.front().starts_with(kServicePrefix);
}

// The service also passes on chat about a match. That always begins with the match's id.
std::optional<Event> read_event(const Message& message) {
  if (!is_from_service(message)) {
    return std::nullopt;
  }
  const std::string_view text = std::string_view(message[0]).substr(kServicePrefix.size());
  const Words words = split_words(text);
  if (words.size() < 2) {
    return std::nullopt;
  }
  const std::string_view kind = words[0];
  if (kind == "ERR" || kind == "error" || kind == "trust-violation") {
    return ServiceError{std::string(text)};
  }
  if ((kind == "+" || kind == "-") && words[1] == "match" && words.size() > 2 && is_id(words[2])) {
    return read_match_news(words);
  }
  if (!is_id(words[1])) {
    return std::nullopt;
  }
  if (kind == "+") {
    return read_challenge(words);
  }
  if (kind == "join" || kind == "update") {
    return read_board_news(words, message);
  }
  if (kind == "timeout" || kind == "fatal-timeout") {
    return TimeLoss{std::string(words[1])};
  }
  return kind == "end" ? std::optional<Event>(read_board_end(words)) : std::nullopt;
}

}  // namespace outflank::ggs
