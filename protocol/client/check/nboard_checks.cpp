// What the NBoard window needs of an engine. `learn` is never sent, as it would change a book.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "book/games/board_text.hpp"
#include "book/games/move_list.hpp"
#include "book/io/text.hpp"
#include "engine/rules/notation.hpp"
#include "protocol/client/check/rule.hpp"
#include "protocol/client/nboard_client.hpp"

namespace outflank::match {
namespace nboard_check {
namespace {

using Words = std::vector<std::string_view>;

constexpr double kThinkingPause = 0.3;

// The next line that begins with one of these words.
std::string await(Link& link, std::string_view word, std::string_view other_word = "\n") {
  for (;;) {
    const std::string_view line = link.read_line();
    if (line.starts_with(word) || line.starts_with(other_word)) {
      return std::string(line);
    }
  }
}

void expect_pong(Link& link, int number) {
  const std::string line = await(link, "pong");
  expect(trim(line) == fmt::format("pong {}", number),
         fmt::format("answered 'ping {}' with {}", number, excerpt(line)));
}

void greet(Link& link, double /*timeout*/ = 0) {
  link.request("nboard 2\nset depth 2\nping 1\n");
  expect_pong(link, 1);
}

// Sends `commands`, which bring the engine to the end of `game`, and asks for a move.
Move expect_legal_move(Link& link, const std::string& commands, const Game& game) {
  link.request(commands + "ping 2\ngo\n");
  expect_pong(link, 2);
  const Move move = read_nboard_move(await(link, "===").substr(3)).move;
  expect(game.position().board.is_legal(move),
         fmt::format("played {} in {}", move_name(move), board_text(game.position())));
  return move;
}

Move expect_legal_move_in(Link& link, const Game& game) {
  greet(link);
  return expect_legal_move(link, nboard_set_game(game), game);
}

bool is_plain_number(std::string_view text) {
  return text.find_first_of(",eE") == text.npos && parse_decimal(text);
}

void names_itself(Link& link, double /*timeout*/) {
  link.request("nboard 2\nset depth 2\nping 1\n");
  expect(await(link, "set myname ", "pong").starts_with("set"), "gave no name before its pong");
}

void formats_its_move(Link& link, double /*timeout*/) {
  greet(link);
  link.request(nboard_set_game(parse_move_list("f5")) + "go\n");
  const std::string line = await(link, "===");
  std::string fields = line.substr(3);
  std::ranges::replace(fields, '/', ' ');
  const Words parts = split_words(fields);
  expect(line.starts_with("=== ") && !line.ends_with('/') && !parts.empty() &&
             parse_move(parts[0]) && std::all_of(parts.begin() + 1, parts.end(), is_plain_number),
         "answered " + excerpt(line));
}

void does_not_play_its_move(Link& link, double /*timeout*/) {
  expect_legal_move_in(link, Game());
  expect_legal_move(link, "", Game());
}

void follows_a_game(Link& link, double /*timeout*/) {
  Game game;
  Move move = expect_legal_move_in(link, game);
  for (game.play(move); !game.position().board.is_over(); game.play(move)) {
    move = expect_legal_move(link, nboard_move(move, {.seconds = 0.01}), game);
  }
}

void passes_when_forced(Link& link, double /*timeout*/) {
  expect_legal_move_in(link, game_before_a_pass());
}

void reads_passes(Link& link, double /*timeout*/) {
  Game game = game_before_a_pass();
  const std::string as_a_move = nboard_set_game(game) + nboard_move(kPass);
  game.play(kPass);
  expect_legal_move_in(link, game);
  expect_legal_move(link, as_a_move, game);
}

void starts_from_any_board(Link& link, double /*timeout*/) {
  expect_legal_move_in(link, Game(parse_board("XXXO------O-------OX-------OX------XOO------X-------"
                                              "------------ O")));
}

void ignores_unknown_commands(Link& link, double /*timeout*/) {
  greet(link);
  expect_legal_move(link, nboard_set_game(Game()) + "no_such_command 1\nset nothing 1\n", Game());
}

void gives_hints(Link& link, double /*timeout*/) {
  greet(link);
  const Game game = parse_move_list("f5d6");
  link.request(nboard_set_game(game) + "hint 2\n");
  const std::string line = await(link, "search ", "book ");
  const Words parts = split_words(line);
  expect(parts.size() >= 5 && is_plain_number(parts[2].substr(0, parts[2].find(','))) &&
             is_plain_number(parts[3]) && is_digit(parts[4][0]),
         "answered " + excerpt(line));
  const std::optional<Move> move = parse_move(parts[1].substr(0, 2));
  expect(move && game.position().board.is_legal(*move),
         "hinted at no legal move in " + excerpt(line));
}

void stops_on_ping(Link& link, double /*timeout*/) {
  greet(link);
  link.request("set depth 30\n" + nboard_set_game(parse_move_list("f5d6c7f4c5d7g3b8")) +
               "ping 2\n");
  expect_pong(link, 2);
  link.request("hint 1\n", kThinkingPause);
  while (link.read_line_in_time()) {
  }
  link.request("ping 3\n");
  expect_pong(link, 3);
  link.request("", kThinkingPause);
  while (const std::optional<std::string_view> line = link.read_line_in_time()) {
    expect(!line->starts_with("search "), "sent " + excerpt(*line) + " after the pong");
  }
}

void writes_what_the_window_reads(Link& link, double /*timeout*/) {
  link.request("nboard 2\nset depth 2\n" + nboard_set_game(parse_move_list("f5")) + "go\n");
  for (std::string_view line; !line.starts_with("===");) {
    line = link.read_line();
    const Words parts = split_words(line);
    const std::string_view first = parts.empty() ? "" : parts[0];
    expect(std::ranges::none_of(line, [](unsigned char c) { return c > 0x7F; }) &&
               (first != "nodestats" || parts.size() >= 3) &&
               (first != "set" || (parts.size() >= 3 && parts[1] == "myname")),
           "sent " + excerpt(line));
  }
}

void analyzes_a_game(Link& link, double timeout) {
  greet(link);
  link.request(nboard_set_game(parse_move_list("f5d6")) + "analyze\n", timeout / 5);
  const std::string line = await(link, "analysis ");
  const Words parts = split_words(line);
  expect(parts.size() >= 3 && is_plain_number(parts[1]) && is_plain_number(parts[2]),
         "answered " + excerpt(line));
}

void leaves_at_end_of_input(Link& link, double timeout) {
  greet(link);
  expect(link.hang_up("", timeout), "kept running");
}

constexpr auto kChecks = std::to_array<Check>({
    {"answers 'ping N' with 'pong N'", Grade::kDeparture, greet},
    {"gives its name with 'set myname'", Grade::kAdvice, names_itself},
    {"answers 'go' with '=== MOVE/EVAL/TIME'", Grade::kDeparture, formats_its_move},
    {"does not play the move that 'go' chose", Grade::kDeparture, does_not_play_its_move},
    {"follows a whole game by 'move', with legal moves", Grade::kDeparture, follows_a_game},
    {"answers '=== PA' when it must pass", Grade::kDeparture, passes_when_forced},
    {"reads a pass in 'set game' and in 'move'", Grade::kDeparture, reads_passes},
    {"starts from the board in BO, with White to move", Grade::kDeparture, starts_from_any_board},
    {"ignores unknown commands", Grade::kDeparture, ignores_unknown_commands},
    {"answers 'hint' with 'search PV EVAL 0 DEPTH'", Grade::kDeparture, gives_hints},
    {"stops a deep search on 'ping'", Grade::kDeparture, stops_on_ping},
    {"writes ASCII, whole 'nodestats' and no other 'set'", Grade::kDeparture,
     writes_what_the_window_reads},
    {"answers 'analyze' with 'analysis PLY EVAL'", Grade::kAdvice, analyzes_a_game},
    {"exits at the end of its input", Grade::kDeparture, leaves_at_end_of_input},
});

}  // namespace
}  // namespace nboard_check

std::span<const Check> nboard_checks() {
  return nboard_check::kChecks;
}

}  // namespace outflank::match
