#include "protocol/dialects/xboard/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <span>
#include <string>
#include <utility>

#include "book/games/board_text.hpp"
#include "book/io/text.hpp"
#include "engine/rules/notation.hpp"
#include "protocol/dialects/command_table.hpp"
#include "protocol/dialects/terms.hpp"
#include "protocol/dialects/xboard/clock.hpp"
#include "protocol/json/limits.hpp"
#include "protocol/json/version.hpp"
#include "protocol/session/game_session.hpp"

namespace outflank::xboard {
namespace {

constexpr std::string_view kPassName = "@@@@";
constexpr std::size_t kLongestEcho = 100;
constexpr int kLargestCount = 1'000'000;

// A move is the drop of a pawn, "P@f5". Clients send the square alone.
std::string drop_name(Move move) {
  return move == kPass ? std::string(kPassName) : "P@" + move_name(move);
}

std::optional<Move> parse_drop(std::string_view text) {
  const bool names_the_pawn = lower_case(text.substr(0, 2)) == "p@";
  return text == kPassName ? kPass : parse_move(text.substr(names_the_pawn ? 2 : 0));
}

// Depth, score in hundredths of a disc, time in hundredths of a second, nodes and the line.
std::string thinking_line(const Result& result, const Position& position) {
  const Line& line = result.best();
  const auto [depth, confidence] = certainty_of(line, position.board.empties());
  return fmt::format("{:2} {:4} {:6.0f} {:10} {}{}\n", depth, std::lround(line.score * 100),
                     result.seconds * 100, result.nodes,
                     confidence < 100 ? fmt::format("@{}% ", confidence) : "",
                     in_alternate_cases(line.pv, position.side == Color::kWhite, "ps", " "));
}

// As in chess, White comes first.
std::string result_line(const Position& finished) {
  const int white = count(finished.discs(Color::kWhite));
  const int black = count(finished.discs(Color::kBlack));
  return white > black   ? fmt::format("1-0 {{White wins {}-{}}}\n", white, black)
         : white < black ? fmt::format("0-1 {{Black wins {}-{}}}\n", black, white)
                         : fmt::format("1/2-1/2 {{Draw {}-{}}}\n", white, black);
}

class XboardSession final : public GameSession {
 public:
  using GameSession::GameSession;

  // `?` and `quit` do not wait for the search.
  void receive(std::string_view line) override {
    if (line == "?") {
      stop_thinking();
    } else if (line == "quit") {
      abandon_work();
      quit();
    } else if (!line.empty() && !line.starts_with('#')) {
      GameSession::receive(line);
    }
  }

  Filler filler() const override { return {"\r", "\r"}; }

 private:
  struct Handler {
    std::string_view names;  // With blanks between them.
    void (*run)(XboardSession&, std::string_view value);
  };
  static std::span<const Handler> handlers();

  // It runs beside the commands, which never wait for it.
  struct Analysis {
    Position position;
    std::chrono::steady_clock::time_point began;
    Service::Search search;
    Result latest{};
  };

  void execute(std::string_view line) override {
    const auto words = first_word_and_rest(line);
    const Handler* handler = find_row(handlers(), words.first);
    if (handler != nullptr) {
      handler->run(*this, words.second);
    } else if (parse_drop(line)) {
      take_move(line);
    } else {
      throw Error(ErrorCode::kUnknownCommand, "unknown command");
    }
    follow_with_analysis();
  }

  void report(std::string_view line, const Error& error) override {
    const bool is_move = error.code() == ErrorCode::kIllegalMove;
    const auto [name, value] = first_word_and_rest(line);
    client_.send(
        fmt::format("{} ({}): {}\n", is_move ? "Illegal move" : "Error", printable(error.what()),
                    printable(is_move && name == "usermove" ? value : line, kLongestEcho)));
  }

  void greet() const {
    client_.send(fmt::format(
        "feature myname=\"{} {}\" variants=\"reversi\" setboard=1 usermove=1 playother=1 ping=1 "
        "draw=0 sigint=0 sigterm=0 analyze=1 colors=0 done=1\n",
        kEngineName, version()));
  }

  // xboard's White moves first, so the usual start has its colours swapped.
  void new_game() {
    set_game(Game({kStartBoard, Color::kWhite}));
    engine_side_ = Color::kBlack;
    clock_.reset();
    settings_.request.limits = client_.service.config().defaults.request.limits;
  }

  void set_variant(std::string_view name) const {
    if (lower_case(name) != "reversi") {
      throw Error(ErrorCode::kUnsupportedGame, "the only variant is reversi");
    }
    client_.send("setup (P.....p.....) " + fen_text(game_.position()) + '\n');
  }

  void set_board(std::string_view text) {
    set_game(Game(parse_board(text)));
    announce_if_over();
  }

  void set_level(std::string_view text) {
    const std::int64_t level = require_integer(text, "the depth", 0, kLargestCount);
    settings_.request.limits.level = std::clamp(static_cast<int>(level), 1, kMaxDepth);
    settings_.request.limits.depth.reset();
  }

  void stand_back() {
    engine_side_.reset();
    stop_pondering();
  }

  void take_back(std::size_t plies) {
    if (game_.moves().size() < plies) {
      throw Error(ErrorCode::kNoMove, "there is no move to take back");
    }
    for (; plies > 0; --plies) {
      game_.undo();
    }
  }

  bool announce_if_over() const {
    if (game_.position().board.is_over()) {
      client_.send(result_line(game_.position()));
    }
    return game_.position().board.is_over();
  }

  void take_move(std::string_view text) {
    const std::optional<Move> move = parse_drop(text);
    if (!move) {
      throw Error(ErrorCode::kIllegalMove, "it is not a square or @@@@");
    }
    if (*move == kPass && game_.position().board.is_over()) {
      return;  // Some clients pass until they see that neither side can move.
    }
    game_.play(*move);
    if (!announce_if_over() && engine_side_ == game_.position().side && !analyses_) {
      go();
    }
  }

  void go() {
    leave_analysis();
    engine_side_ = game_.position().side;
    if (announce_if_over()) {
      return;
    }
    const auto asked = std::chrono::steady_clock::now();
    think(timed_query(Purpose::kPlay), NextCommand::kWaits, [this, asked](const Result& result) {
      clock_.spend(std::chrono::duration<double>(std::chrono::steady_clock::now() - asked).count());
      if (posts_) {
        client_.send(thinking_line(result, game_.position()));
      }
      game_.play(result.best().pv.front());
      client_.send("move " + drop_name(game_.moves().back()) + '\n');
      if (!announce_if_over() && may_ponder_) {
        ponder(game_.position(), clock_.now().has_value());
      }
    });
  }

  void hint() {
    if (!game_.position().board.is_over()) {
      analysis_.reset();  // It may have the only engine.
      think(timed_query(Purpose::kAnalysis), NextCommand::kStopsIt, [this](const Result& result) {
        client_.send("Hint: " + drop_name(result.best().pv.front()) + '\n');
        follow_with_analysis();
      });
    }
  }

  void enter_analysis() {
    stand_back();
    analyses_ = true;
  }

  void leave_analysis() {
    engine_side_.reset();
    analyses_ = false;
    analysis_.reset();
  }

  void follow_with_analysis() {
    const Position position = game_.position();
    if (!analyses_ || busy() || (analysis_ && analysis_->position == position)) {
      return;
    }
    analysis_.reset();
    if (position.board.is_over()) {
      return;
    }
    Query query = query_about(position, Purpose::kAnalysis);
    query.use_book = false;
    query.style = {};
    query.request.limits = {};
    limit_to_depth(query.request.limits, kMaxDepth);
    const auto show = [this](const Result& result) {
      analysis_->latest = result;
      client_.send(thinking_line(result, analysis_->position));
    };
    const auto complain = [this](const Error& error) { report("analyze", error); };
    analysis_.emplace(Analysis{position, std::chrono::steady_clock::now(),
                               client_.service.ask(client_.id, query, {show, complain, show})});
  }

  // Time in hundredths of a second, nodes, depth, and the moves left and in all at that depth.
  void report_on_analysis() const {
    if (analysis_ && !analysis_->latest.lines.empty()) {
      const std::chrono::duration<double> spent =
          std::chrono::steady_clock::now() - analysis_->began;
      client_.send(fmt::format("stat01: {:.0f} {} {} 0 {}\n", spent.count() * 100,
                               analysis_->latest.nodes, analysis_->latest.best().depth,
                               std::max(count(analysis_->position.board.legal_moves()), 1)));
    }
  }

  Query timed_query(Purpose purpose) const {
    Query query = query_about(game_.position(), purpose);
    query.request.limits.clock = clock_.now();
    return query;
  }

  static double read_centiseconds(std::string_view text) {
    return require_number(text, "the time", -kMaxSeconds, kMaxSeconds) / 100;
  }

  std::optional<Color> engine_side_;  // None in force mode.
  EngineClock clock_;
  bool analyses_ = false;
  std::optional<Analysis> analysis_;
  bool posts_ = true;
  bool may_ponder_ = true;
};

std::span<const XboardSession::Handler> XboardSession::handlers() {
  using S = XboardSession&;
  using V = std::string_view;
  // clang-format off
  static constexpr auto kHandlers = std::to_array<Handler>({
    {"protover", [](S s, V) { s.greet(); }},
    {"ping", [](S s, V v) { s.client_.send("pong " + printable(v, kLongestEcho) + '\n'); }},
    {"new", [](S s, V) { s.new_game(); }},
    {"variant", [](S s, V v) { s.set_variant(v); }},
    {"setboard", [](S s, V v) { s.set_board(v); }},
    {"usermove", [](S s, V v) { s.take_move(v); }},
    {"go", [](S s, V) { s.go(); }},
    {"playother", [](S s, V) { s.engine_side_ = other(s.game_.position().side); }},
    {"force result", [](S s, V) { s.stand_back(); }},
    {"undo", [](S s, V) { s.take_back(1); }},
    {"remove", [](S s, V) { s.take_back(2); }},
    {"hint", [](S s, V) { s.hint(); }},
    {"analyze", [](S s, V) { s.enter_analysis(); }},
    {"exit", [](S s, V) { s.leave_analysis(); }},
    {".", [](S s, V) { s.report_on_analysis(); }},
    {"sd", [](S s, V v) { s.set_level(v); }},
    {"st", [](S s, V v) {
       s.clock_ = EngineClock::for_each_move(require_number(v, "the time", 0, kMaxSeconds)); }},
    {"level", [](S s, V v) { s.clock_ = EngineClock::for_game(v); }},
    {"time", [](S s, V v) { s.clock_.set_left(read_centiseconds(v)); }},
    {"otim", [](S, V v) { read_centiseconds(v); }},
    {"hard", [](S s, V) { s.may_ponder_ = true; }},
    {"easy", [](S s, V) { s.may_ponder_ = false; s.stop_pondering(); }},
    {"post", [](S s, V) { s.posts_ = true; }},
    {"nopost", [](S s, V) { s.posts_ = false; }},
    {"xboard accepted rejected random draw name rating ics computer memory cores", [](S, V) {}},
  });
  // clang-format on
  return kHandlers;
}

}  // namespace

std::unique_ptr<Session> make_session(Client client) {
  return std::make_unique<XboardSession>(std::move(client));
}

bool can_open_session(std::string_view line) {
  return line == "xboard" || first_word_and_rest(line).first == "protover";
}

}  // namespace outflank::xboard
