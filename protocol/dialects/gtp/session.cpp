#include "protocol/dialects/gtp/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "book/analysis/openings.hpp"
#include "book/analysis/result_text.hpp"
#include "book/games/game_reader.hpp"
#include "book/games/move_list.hpp"
#include "book/io/text.hpp"
#include "engine/rules/notation.hpp"
#include "protocol/dialects/gtp/clock.hpp"
#include "protocol/dialects/gtp/syntax.hpp"
#include "protocol/json/limits.hpp"
#include "protocol/json/search_options.hpp"
#include "protocol/json/version.hpp"
#include "protocol/session/game_session.hpp"

namespace outflank::gtp {
namespace {

// A client may pass for ever in a finished game, and each pass is a step to undo. This bounds them.
constexpr std::size_t kMaxUndoSteps = 1000;

bool has_move(const Position& position, Color color) {
  return (color == position.side ? position.board : position.board.passed()).legal_moves() != 0;
}

// The game after `color` makes a move. A forced pass by the other side may have been left out,
// and a side without a move may pass at any time, which changes nothing out of turn.
Game after_play(Game game, Color color, Move move) {
  const Position& now = game.position();
  if (move == kPass && !has_move(now, color)) {
    if (color == now.side && now.board.must_pass()) {
      game.play(kPass);
    }
    return game;
  }
  if (color != now.side && !now.board.is_over()) {
    if (!now.board.must_pass()) {
      throw Error(ErrorCode::kIllegalMove, "it is " + color_name(now.side) + "'s turn");
    }
    game.play(kPass);
  }
  game.play(move);
  return game;
}

class GtpSession final : public GameSession {
 public:
  using GameSession::GameSession;

  void receive(std::string_view line) override {
    if (line == "# interrupt") {  // GoGui's, and the only line that jumps the queue.
      stop_thinking();
    } else if (!parse_command(line).empty()) {
      GameSession::receive(line);
    }
  }

  Filler filler() const override { return {"=" + id_ + " ", " "}; }

 private:
  struct Handler {
    std::string_view name;
    std::size_t min_arguments;
    std::size_t max_arguments;
    // Returns the reply, unless it starts a search, which replies when it ends.
    std::string (*run)(GtpSession&, const Arguments&);
  };
  static std::span<const Handler> handlers();

  // A shared server touches no file.
  bool offers(const Handler& handler) const {
    return handler.name != "loadsgf" || !client_.service.config().shared;
  }

  const Handler* find_handler(std::string_view name) const {
    const auto found = std::ranges::find(handlers(), lower_case(name), &Handler::name);
    return found != handlers().end() && offers(*found) ? &*found : nullptr;
  }

  void execute(std::string_view line) override {
    const Command command = parse_command(line);
    id_ = command.id;
    const Handler* handler = find_handler(command.name);
    if (handler == nullptr) {
      throw Error(ErrorCode::kUnknownCommand, "unknown command");
    }
    const std::size_t given = command.arguments.size();
    if (given < handler->min_arguments || given > handler->max_arguments) {
      throw Error(ErrorCode::kBadValue,
                  fmt::format("too {} arguments for {}",
                              given < handler->min_arguments ? "few" : "many", handler->name));
    }
    if (const std::string text = handler->run(*this, command.arguments); !busy()) {
      client_.send(success(id_, text));
    }
  }

  void report(std::string_view line, const Error& error) override {
    client_.send(failure(parse_command(line).id, error));
  }

  std::string list_commands() const {
    std::string names;
    for (const Handler& handler : handlers()) {
      if (offers(handler)) {
        names.append(names.empty() ? "" : "\n").append(handler.name);
      }
    }
    return names;
  }

  // Starts from this game, whose moves can then be undone one by one.
  std::string begin(Game game) {
    undo_steps_.clear();
    for (std::size_t ply = 0; ply < game.moves().size(); ++ply) {
      if (ply == 0 || game.moves()[ply - 1] != kPass) {
        undo_steps_.push_back(ply);
      }
    }
    set_game(std::move(game));
    return "";
  }

  std::string clear_board() {
    std::ranges::for_each(clocks_, &PlayerClock::reset);
    return begin({});
  }

  std::string play(Color color, Move move) {
    Game next = after_play(game_, color, move);
    if (undo_steps_.size() < kMaxUndoSteps) {
      undo_steps_.push_back(game_.moves().size());
    }
    game_ = std::move(next);
    return "";
  }

  std::string undo() {
    if (undo_steps_.empty()) {
      throw Error(ErrorCode::kNoMove, "cannot undo");
    }
    while (game_.moves().size() > undo_steps_.back()) {
      game_.undo();
    }
    undo_steps_.pop_back();
    return "";
  }

  std::string generate_move(Color color, bool play_it) {
    const Position now = game_.position();
    if (!has_move(now, color)) {
      if (play_it) {
        play(color, kPass);
      }
      return "pass";
    }
    if (color != now.side && !now.board.must_pass()) {
      throw Error(ErrorCode::kWrongTurn, "it is " + color_name(now.side) + "'s turn");
    }
    Query query = query_about(color == now.side ? now : now.after(kPass), Purpose::kPlay);
    query.request.limits.clock = clock(color).for_next_move();
    const auto asked = std::chrono::steady_clock::now();
    think(query, NextCommand::kWaits, [=, this](const Result& result) {
      const Move move = result.best().pv.front();
      if (play_it) {
        play(color, move);
        const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - asked;
        clock(color).spend(spent.count());
        ponder(game_.position(), clock(color).for_next_move().has_value());
      }
      client_.send(success(id_, move_name(move)));
    });
    return "";
  }

  PlayerClock& clock(Color color) { return clocks_.at(static_cast<std::size_t>(color)); }

  std::string time_settings(const Arguments& arguments) {
    clocks_.fill(PlayerClock({require_number(arguments[0], "the main time", 0, kMaxClockSeconds),
                              require_number(arguments[1], "the period", 0, kMaxClockSeconds),
                              read_stones(arguments[2])}));
    return "";
  }

  std::string time_left(const Arguments& arguments) {
    const double left =
        require_number(arguments[1], "the time", -kMaxClockSeconds, kMaxClockSeconds);
    clock(read_color(arguments[0])).set_left(std::max(left, 0.0), read_stones(arguments[2]));
    return "";
  }

  std::string final_score() const {
    if (!game_.position().board.is_over()) {
      throw Error(ErrorCode::kNotOver, "cannot score");
    }
    return game_score(game_.position());
  }

  // The position before the numbered move, or else the last one.
  std::string load_game(const Arguments& arguments) {
    if (arguments[0] == "-") {
      throw Error(ErrorCode::kIoError, "the standard input is in use");
    }
    Game game = GameReader(std::filesystem::path(arguments[0])).next().value().game;
    if (arguments.size() > 1) {
      const auto number = require_integer(arguments[1], "the move number", 1, kMaxNodes);
      while (std::ssize(game.moves()) >= number) {
        game.undo();
      }
    }
    return begin(std::move(game));
  }

  std::string set_side(Color side) {
    const Position& now = game_.position();
    return begin(
        Game(Position::from_discs(now.discs(Color::kBlack), now.discs(Color::kWhite), side)));
  }

  std::string set_option(std::string_view name, const std::string& text) {
    set_query_option(settings_, name, text == "none" ? std::nullopt : std::optional(text));
    return "";
  }

  std::string id_;                       // Of the command in hand.
  std::vector<std::size_t> undo_steps_;  // The game's length before each play or genmove.
  std::array<PlayerClock, 2> clocks_{PlayerClock(), PlayerClock()};
};

std::span<const GtpSession::Handler> GtpSession::handlers() {
  using S = GtpSession&;
  using A = const Arguments&;
  using Text = std::string;
  constexpr std::size_t kAny = kMaxLineBytes;
  // clang-format off
  static constexpr auto kHandlers = std::to_array<Handler>({
    {"protocol_version", 0, 0, [](S, A) { return Text("2"); }},
    {"name", 0, 0, [](S, A) { return Text(kEngineName); }},
    {"version", 0, 0, [](S, A) { return Text(version()); }},
    {"known_command", 1, 1, [](S s, A a) { return Text(s.find_handler(a[0]) ? "true" : "false"); }},
    {"list_commands", 0, 0, [](S s, A) { return s.list_commands(); }},
    {"quit", 0, 0, [](S s, A) { s.quit(); return Text(); }},
    {"list_games", 0, 0, [](S, A) { return Text("Othello"); }},
    {"set_game", 1, kAny, [](S, A a) { check_game_name(joined(a)); return Text(); }},
    {"boardsize", 1, 1, [](S s, A a) { check_board_size(a[0]); return s.clear_board(); }},
    {"clear_board", 0, 0, [](S s, A) { return s.clear_board(); }},
    {"komi", 1, 1, [](S, A a) { check_komi(a[0]); return Text(); }},
    {"play", 2, 2, [](S s, A a) { return s.play(read_color(a[0]), read_vertex(a[1])); }},
    {"genmove", 1, 1, [](S s, A a) { return s.generate_move(read_color(a[0]), true); }},
    {"reg_genmove", 1, 1, [](S s, A a) { return s.generate_move(read_color(a[0]), false); }},
    {"undo", 0, 0, [](S s, A) { return s.undo(); }},
    {"time_settings", 3, 3, [](S s, A a) { return s.time_settings(a); }},
    {"time_left", 3, 3, [](S s, A a) { return s.time_left(a); }},
    {"final_score", 0, 0, [](S s, A) { return s.final_score(); }},
    {"showboard", 0, 0, [](S s, A) {
       return "\n" + board_drawing(s.game_.position()) + position_summary(s.game_.position()); }},
    {"loadsgf", 1, 2, [](S s, A a) { return s.load_game(a); }},

    {"set_position", 1, kAny, [](S s, A a) {
       const auto book = s.client_.service.analyst().book();
       return s.begin(parse_moves_or_board(spell_out_opening(joined(a), book.get()))); }},
    {"set_depth", 1, 1, [](S s, A a) { return s.set_option("depth", a[0]); }},
    {"set_level", 1, 1, [](S s, A a) { return s.set_option("level", a[0]); }},
    {"set_wld_empties", 1, 1, [](S s, A a) { return s.set_option("wld_empties", a[0]); }},
    {"set_exact_empties", 1, 1, [](S s, A a) { return s.set_option("exact_empties", a[0]); }},
    {"set_movetime", 1, 1, [](S s, A a) { return s.set_option("movetime", a[0]); }},
    {"set_nodes", 1, 1, [](S s, A a) { return s.set_option("nodes", a[0]); }},

    {"gogui-interrupt", 0, 0, [](S, A) { return Text(); }},
    {"gogui-setup", 0, kAny, [](S s, A a) { return s.begin(Game(read_setup(a))); }},
    {"gogui-setup_player", 1, 1, [](S s, A a) { return s.set_side(read_color(a[0])); }},
    {"gogui-rules_game_id", 0, 0, [](S, A) { return Text("Othello"); }},
    {"gogui-rules_board_size", 0, 0, [](S, A) { return Text("8"); }},
    {"gogui-rules_board", 0, 0, [](S s, A) { return gogui_board(s.game_.position()); }},
    {"gogui-rules_side_to_move", 0, 0, [](S s, A) {
       return lower_case(color_name(s.game_.position().side)); }},
    {"gogui-rules_legal_moves", 0, 0, [](S s, A) {
       const Board board = s.game_.position().board;
       // GoGui looks for a square in upper case.
       return board.must_pass() ? Text("pass") : upper_case(square_names(board.legal_moves())); }},
    {"gogui-rules_final_result", 0, 0, [](S s, A) { return position_summary(s.game_.position()); }},
  });
  // clang-format on
  return kHandlers;
}

}  // namespace

std::unique_ptr<Session> make_session(Client client) {
  return std::make_unique<GtpSession>(std::move(client));
}

}  // namespace outflank::gtp
