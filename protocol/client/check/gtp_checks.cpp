// What GTP 2 requires of an Othello engine, and what Quarry and GoGui need beyond that.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "book/games/move_list.hpp"
#include "book/io/text.hpp"
#include "engine/rules/notation.hpp"
#include "protocol/client/check/rule.hpp"
#include "protocol/client/gtp_client.hpp"

namespace outflank::match {
namespace gtp_check {
namespace {

std::string answered(std::string_view command, std::string_view answer) {
  return fmt::format("answered {} with {}", excerpt(command), excerpt(answer));
}

std::string expect_success(Link& link, const std::string& command) {
  const GtpReply reply = ask_gtp(link, command);
  expect(reply.success, answered(command, "? " + reply.text));
  return reply.text;
}

void expect_answer(Link& link, const std::string& command, std::string_view right) {
  const std::string text = expect_success(link, command);
  expect(lower_case(text) == lower_case(right), answered(command, "= " + text));
}

void expect_refusal(Link& link, const std::string& command) {
  expect(!ask_gtp(link, command).success, "accepted " + excerpt(command));
}

// The first line of the reply as it was written, which ask_gtp() would tidy.
void expect_first_line(Link& link, const std::string& command, std::string_view right) {
  link.request(command + '\n');
  const std::string_view line = link.read_line();
  expect(line.starts_with(right) && trim(line) == right, answered(command, line));
  expect(link.read_line().empty(), "did not end its reply with an empty line");
}

void replay(Link& link, const Game& game) {
  ask_gtp(link, "set_game Othello");
  expect_success(link, "boardsize 8");
  expect_success(link, "clear_board");
  for (std::size_t ply = 0; ply < game.moves().size(); ++ply) {
    expect_success(link, gtp_play(game.positions()[ply].side, game.moves()[ply]));
  }
}

Move expect_legal_genmove(Link& link, const Position& position) {
  const std::string command = "genmove " + gtp_color(position.side);
  const std::string text = expect_success(link, command);
  const std::optional<Move> move = parse_move(text);
  expect(move && position.board.is_legal(*move),
         answered(command, "= " + text) + " in " + board_text(position));
  return *move;
}

void gives_name(Link& link, double /*timeout*/) {
  expect(!expect_success(link, "name").empty(), "gave an empty name");
  expect_success(link, "version");
}

void frames_replies(Link& link, double /*timeout*/) {
  expect_first_line(link, "protocol_version", "= 2");
  expect_first_line(link, "known_command play", "= true");
}

void lists_commands(Link& link, double /*timeout*/) {
  const std::string list = '\n' + expect_success(link, "list_commands") + '\n';
  for (const std::string_view command :
       {"protocol_version", "name", "version", "known_command", "list_commands", "quit",
        "boardsize", "clear_board", "komi", "play", "genmove"}) {
    expect(list.find(fmt::format("\n{}\n", command)) != list.npos,
           fmt::format("has no line '{}' in its list", command));
  }
}

void echoes_ids(Link& link, double /*timeout*/) {
  expect_success(link, "name");
  expect_first_line(link, "7 protocol_version", "=7 2");
  expect_first_line(link, "protocol_version", "= 2");
}

void skips_comments(Link& link, double /*timeout*/) {
  expect_answer(link, "\n# a comment\n\tprotocol_version # another\r", "2");
}

void refuses_unknown_commands(Link& link, double /*timeout*/) {
  expect_refusal(link, "no_such_command");
  expect_answer(link, "known_command no_such_command", "false");
}

void reads_any_spelling(Link& link, double /*timeout*/) {
  replay(link, Game());
  for (const char* command : {"play B F5", "play w d6", "play BLACK c3", "play white D3"}) {
    expect_success(link, command);
  }
}

void refuses_illegal_moves(Link& link, double /*timeout*/) {
  replay(link, Game());
  for (const char* command : {"play white a1", "play black d4", "play black z9", "play black"}) {
    expect_refusal(link, command);
  }
  expect_success(link, "play black f5");
}

void plays_a_game(Link& link, double /*timeout*/) {
  Game game;
  replay(link, game);
  while (!game.position().board.is_over()) {
    const Position position = game.position();
    if (position.board.must_pass()) {
      game.play(kPass);
    } else if (position.side == Color::kBlack) {
      game.play(expect_legal_genmove(link, position));
    } else {
      game.play(first_square(position.board.legal_moves()));
      expect_success(link, gtp_play(position.side, game.moves().back()));
    }
  }
}

void takes_an_omitted_pass(Link& link, double /*timeout*/) {
  const Game game = game_before_a_pass();
  replay(link, game);
  expect_legal_genmove(link, game.position().after(kPass));
}

void takes_an_explicit_pass(Link& link, double /*timeout*/) {
  Game game = game_before_a_pass();
  game.play(kPass);
  replay(link, game);
  expect_legal_genmove(link, game.position());
}

void passes_when_forced(Link& link, double /*timeout*/) {
  replay(link, game_before_a_pass());
  expect_answer(link, "genmove black", "pass");
}

void scores_a_game(Link& link, double /*timeout*/) {
  replay(link, parse_move_list("d3c3b3d2e1d6d7e3f4"));
  expect_answer(link, "final_score", "B+64");
}

void undoes_a_move(Link& link, double /*timeout*/) {
  replay(link, parse_move_list("f5"));
  expect_success(link, "undo");
  expect_success(link, "play black d3");
}

void names_its_game(Link& link, double /*timeout*/) {
  const std::string games = expect_success(link, "list_games");
  expect(games.find("Othello") != games.npos, answered("list_games", "= " + games));
  expect_answer(link, "set_game Othello", "");
}

void takes_a_clock(Link& link, double /*timeout*/) {
  replay(link, Game());
  expect_success(link, "time_settings 10 0 0");
  expect_success(link, "time_left black 5 0");
  expect_legal_genmove(link, Position{});
}

void quits(Link& link, double timeout) {
  expect_success(link, "quit");
  try {
    link.request("", timeout);
    while (link.read_line_in_time()) {
    }
  } catch (const EngineFault& fault) {
    expect(fault.fault() == Fault::kCrash, fault.what());
    return;
  }
  expect(false, "kept running");
}

constexpr auto kChecks = std::to_array<Check>({
    {"answers 'name' and 'version'", Grade::kDeparture, gives_name},
    {"speaks version 2, with no banner and one empty line a reply", Grade::kDeparture,
     frames_replies},
    {"lists the required commands, one a line", Grade::kDeparture, lists_commands},
    {"echoes a command's id right after the sign", Grade::kDeparture, echoes_ids},
    {"skips comments, empty lines and control characters", Grade::kDeparture, skips_comments},
    {"refuses an unknown command", Grade::kDeparture, refuses_unknown_commands},
    {"reads colours and squares in any case", Grade::kDeparture, reads_any_spelling},
    {"refuses an illegal move and changes nothing", Grade::kDeparture, refuses_illegal_moves},
    {"plays a whole game with legal moves", Grade::kDeparture, plays_a_game},
    {"lets a forced pass be left out, as Quarry does", Grade::kDeparture, takes_an_omitted_pass},
    {"accepts a forced pass, as GoGui sends it", Grade::kAdvice, takes_an_explicit_pass},
    {"answers 'genmove' with 'pass' when it must pass", Grade::kAdvice, passes_when_forced},
    {"gives the empty squares to the winner in 'final_score'", Grade::kAdvice, scores_a_game},
    {"takes a move back on 'undo'", Grade::kAdvice, undoes_a_move},
    {"has 'list_games' and 'set_game', which Quarry needs", Grade::kAdvice, names_its_game},
    {"takes 'time_settings' and 'time_left'", Grade::kAdvice, takes_a_clock},
    {"answers 'quit' and exits", Grade::kDeparture, quits},
});

}  // namespace
}  // namespace gtp_check

std::span<const Check> gtp_checks() {
  return gtp_check::kChecks;
}

}  // namespace outflank::match
