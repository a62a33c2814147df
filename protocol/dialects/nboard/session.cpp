#include "protocol/dialects/nboard/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <limits>
#include <span>
#include <string>
#include <utility>

#include "book/analysis/result_text.hpp"
#include "book/games/formats/ggf.hpp"
#include "book/io/text.hpp"
#include "engine/rules/notation.hpp"
#include "protocol/dialects/nboard/syntax.hpp"
#include "protocol/json/search_options.hpp"
#include "protocol/json/version.hpp"
#include "protocol/session/game_session.hpp"

namespace outflank::nboard {
namespace {

constexpr double kMaxLearnSeconds = 5;  // Nothing else is answered meanwhile.
constexpr std::size_t kMaxStatusBytes = 400;
constexpr std::int64_t kAnyNumber = std::numeric_limits<std::int64_t>::max();

// A command that arrives during a search stops it. What the search had found is sent first, so
// all that follows a `pong` is about the new position.
class NBoardSession final : public GameSession {
 public:
  using GameSession::GameSession;

  struct Handler {
    std::string_view name;
    void (NBoardSession::*run)(std::string_view arguments);
  };

  static const Handler* find_handler(std::string_view line) {
    static constexpr auto kHandlers = std::to_array<Handler>({
        {"nboard", &NBoardSession::greet},
        {"set", &NBoardSession::set},
        {"move", &NBoardSession::move},
        {"go", &NBoardSession::go},
        {"hint", &NBoardSession::hint},
        {"ping", &NBoardSession::ping},
        {"learn", &NBoardSession::learn},
        {"analyze", &NBoardSession::analyze},
        {"quit", &NBoardSession::leave},
    });
    const std::string name = lower_case(first_word_and_rest(line).first);
    const auto* found = std::ranges::find(kHandlers, name, &Handler::name);
    return found == kHandlers.end() ? nullptr : found;
  }

  void receive(std::string_view line) override {
    // Version 1 sends moves bare.
    if (find_handler(line) != nullptr || parse_move(line.substr(0, line.find_first_of("/ ")))) {
      GameSession::receive(line);
    }
  }

  Filler filler() const override { return {"\n", "\n"}; }

 private:
  void execute(std::string_view line) override {
    if (const Handler* handler = find_handler(line)) {
      (this->*handler->run)(first_word_and_rest(line).second);
    } else {
      move(line);
    }
  }

  void report(std::string_view line, const Error& error) override {
    const auto [name, arguments] = first_word_and_rest(line);
    constexpr std::size_t kLongestPlace = 40;
    const std::string place(
        name == "set" ? "set " + std::string(first_word_and_rest(arguments).first) : name);
    status(fmt::format("error in '{}': {}", printable(place, kLongestPlace), error.what()));
    if (lower_case(name) == "learn") {
      client_.send("learned\n");
    }
  }

  // NBoard's window stops reading for good at one character outside Latin-1.
  void status(std::string_view text) const {
    std::string line = text.empty() ? "status" : "status ";
    for (const unsigned char byte : printable(text, kMaxStatusBytes)) {
      line +=
          byte < 0x80 ? std::string(1, static_cast<char>(byte)) : fmt::format("\\x{:02x}", byte);
    }
    client_.send(line + '\n');
  }

  void node_stats(const Result& result) const {
    if (version_ >= 2) {
      client_.send(nodestats_line(result.nodes, result.seconds));
    }
  }

  void greet(std::string_view arguments) {
    version_ = require_integer(arguments, "the version", 1, kAnyNumber);
    client_.send(fmt::format("set myname {}\n", kEngineName));
    status("");  // Or the window goes on saying that the engine is loading.
  }

  void set(std::string_view arguments) {
    const auto [word, value] = first_word_and_rest(arguments);
    if (const std::string option = lower_case(word); option == "game") {
      record_ = parse_ggf(value);
      set_game(record_.game);
    } else if (option == "depth") {
      // NBoard's depth is our level, and one that is too high means "as deep as you can".
      const std::int64_t depth = require_integer(value, "the depth", 1, kAnyNumber);
      set_query_option(settings_, "level",
                       std::to_string(std::min<std::int64_t>(depth, kMaxDepth)));
    } else if (option == "contempt") {
      settings_.book_draw = require_number(value, "the contempt", -6400, 6400) / 100;
    } else if (option == "movetime" || option == "nodes") {
      set_query_option(settings_, option, value);
    } else {
      throw Error(ErrorCode::kUnknownKey,
                  "unknown option; known: game, depth, contempt, movetime, nodes");
    }
  }

  void move(std::string_view text) {
    // Some clients separate the fields by blanks.
    std::string fields(text);
    std::ranges::replace(fields, ' ', '/');
    const NotedMove noted = parse_ggf_move(fields);
    game_.play_after_forced_pass(noted.move);
    record_.game = game_;
    record_.notes.resize(game_.moves().size());
    record_.notes.back() = noted.note;
  }

  void go(std::string_view /*arguments*/) {
    Query query = query_about(game_.position(), Purpose::kPlay);
    if (version_ >= 2) {
      query.request.limits.clock = clock_of_mover(record_);
    }
    const bool on_a_clock = query.request.limits.clock.has_value();
    const auto asked = std::chrono::steady_clock::now();
    status("thinking");
    think(query, NextCommand::kStopsIt, [=, this](const Result& result) {
      const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - asked;
      const std::optional<Move> chosen = result.best().move();
      node_stats(result);
      status(chosen ? "" : position_summary(game_.position()));
      client_.send(move_line(result, spent.count()));
      if (chosen) {
        ponder(game_.position().after(*chosen), on_a_clock);
      }
    });
  }

  void hint(std::string_view arguments) {
    Query query = query_about(game_.position(), Purpose::kAnalysis);
    query.request.multipv = static_cast<int>(std::min<std::int64_t>(
        require_integer(arguments, "the number of moves", 1, kAnyNumber), kSquareCount));
    if (game_.position().board.is_over()) {
      status(position_summary(game_.position()));
      status("");
      return;
    }
    last_hints_.clear();
    status("thinking");
    think(
        query, NextCommand::kStopsIt,
        [this](const Result& result) {
          show_hints(result);
          status("");
        },
        [this](const Result& so_far) { show_hints(so_far); });
  }

  void show_hints(const Result& result) {
    std::string hints = hint_lines(result);
    if (hints != last_hints_) {
      client_.send(hints);
      last_hints_ = std::move(hints);
    }
    node_stats(result);
  }

  // A `pong` without a number would raise an error in the window.
  void ping(std::string_view arguments) {
    const std::int64_t number =
        arguments.empty() ? 0 : require_integer(arguments, "the number", -kAnyNumber, kAnyNumber);
    client_.send(fmt::format("pong {}\n", number));
  }

  void learn(std::string_view /*arguments*/) {
    if (client_.service.config().shared || !client_.service.analyst().can_learn()) {
      client_.send("learned\n");
      return;
    }
    Limits limits = settings_.request.limits;
    limits.deadline = kMaxLearnSeconds / static_cast<double>(game_.positions().size());
    status("learning");
    learn_game(limits, [this](const Result& /*result*/) {
      status("");
      client_.send("learned\n");
    });
  }

  void analyze(std::string_view /*arguments*/) {
    status("analysing");
    analysis_began_ = std::chrono::steady_clock::now();
    analyze_back_from(game_.moves().size());
  }

  // Backwards, so that each search finds the later positions in the table. The book is left out,
  // or the graph would jump where it ends.
  void analyze_back_from(std::size_t ply, bool solve_exactly = false) {
    const Position position = game_.positions()[ply];
    Query query = query_about(position, Purpose::kAnalysis);
    query.use_book = false;
    if (solve_exactly) {
      query.request.limits.exact_empties = kSquareCount;
    }
    share_server_limit(query.request.limits, analysis_began_, ply + 1);
    think(query, NextCommand::kStopsIt, [=, this](const Result& result) {
      // The graph cannot mark a bound, and would show one as a blunder.
      if (result.best().kind == ScoreKind::kWld && !solve_exactly && !result.stopped &&
          !command_waits()) {
        analyze_back_from(ply, true);
        return;
      }
      if (!command_waits() || !result.stopped) {
        client_.send(
            fmt::format("analysis {} {:.2f}\n", ply, position.for_black(best_score(result))));
      }
      if (ply == 0 || command_waits()) {
        status("");
      } else {
        analyze_back_from(ply - 1);
      }
    });
  }

  void leave(std::string_view /*arguments*/) { quit(); }

  std::int64_t version_ = 2;
  GameRecord record_;  // The game with its clocks and times.
  std::string last_hints_;
  std::chrono::steady_clock::time_point analysis_began_;
};

}  // namespace

std::unique_ptr<Session> make_session(Client client) {
  return std::make_unique<NBoardSession>(std::move(client));
}

bool can_open_session(std::string_view line) {
  const NBoardSession::Handler* handler = NBoardSession::find_handler(line);
  return handler != nullptr && handler->name != "quit";
}

}  // namespace outflank::nboard
