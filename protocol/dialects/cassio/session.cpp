#include "protocol/dialects/cassio/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "book/games/board_text.hpp"
#include "book/io/text.hpp"
#include "engine/rules/notation.hpp"
#include "protocol/dialects/terms.hpp"
#include "protocol/json/version.hpp"
#include "protocol/session/game_session.hpp"

namespace outflank::cassio {
namespace {

constexpr std::string_view kReady = "ready.\n";

struct Arguments {
  Position position;
  std::vector<std::string_view> rest;

  // Clients send numbers far out of range, such as a window of -999 999.
  double number(std::size_t index, std::string_view what, double low, double high) const {
    constexpr double kAny = 1e18;
    return std::clamp(require_number(rest.at(index), what, -kAny, kAny), low, high);
  }
  ScoreWindow window() const {
    const double low = std::floor(number(0, "alpha", -kMaxDiscs, kMaxDiscs - 1));
    return {static_cast<int>(low),
            static_cast<int>(std::ceil(number(1, "beta", low + 1, kMaxDiscs))),
            static_cast<int>(number(rest.size() - 1, "the precision", 0, 100))};
  }
  int depth() const { return static_cast<int>(number(2, "the depth", 0, kSquareCount)); }
};

// The side to move may stand apart from the cells.
Arguments read_arguments(std::string_view text) {
  const auto [cells, after_cells] = first_word_and_rest(text);
  if (cells.size() != kSquareCount) {
    return {parse_board(cells), split_words(after_cells)};
  }
  const auto [side, rest] = first_word_and_rest(after_cells);
  return {parse_board(fmt::format("{} {}", cells, side)), split_words(rest)};
}

// What a result says of the score. Outside the window, a solve finds only on which side it lies.
struct Verdict {
  int lower;
  int upper;
  Certainty certainty;
};

Verdict verdict_of(const Result& result, const ScoreWindow& window, int empties) {
  if (result.lower_bound == result.upper_bound || result.lower_bound >= window.high ||
      result.upper_bound <= window.low) {
    return {result.lower_bound, result.upper_bound, {empties, 100}};
  }
  const int score = whole_discs(result.best());
  const Certainty certainty = certainty_of(result.best(), empties);
  if (result.best().confidence && score >= window.high) {
    return {window.high, kMaxDiscs, certainty};
  }
  if (result.best().confidence && score <= window.low) {
    return {-kMaxDiscs, window.low, certainty};
  }
  return {score, score, certainty};
}

std::string result_line(const Position& position, const ScoreWindow& window, const Result& result) {
  const bool is_black = position.side == Color::kBlack;
  const Verdict verdict = verdict_of(result, window, position.board.empties());
  const std::string line = in_alternate_cases(result.best().pv, is_black, "pa", "");
  std::string board = board_text(position);
  std::erase(board, ' ');
  return fmt::format(
      "{0}, move {1}, depth {2}, @{3}%, {4}{5:+}.00 <= v <= {4}{6:+}.00, {7}, node {8}, "
      "time {9:.3f}\n",
      board, line.empty() ? "--" : line.substr(0, 2), verdict.certainty.depth,
      verdict.certainty.confidence, is_black ? 'B' : 'W', verdict.lower, verdict.upper, line,
      result.nodes, result.seconds);
}

// The command's name in lower case, and what follows it. Without the prefix there is no name.
std::pair<std::string, std::string_view> split_command(std::string_view line) {
  const auto [prefix, command] = first_word_and_rest(line);
  const auto [name, arguments] = first_word_and_rest(command);
  return {prefix == kPrefix ? lower_case(name) : "", arguments};
}

class CassioSession final : public GameSession {
 public:
  using GameSession::GameSession;

  void receive(std::string_view line) override {
    const std::string name = split_command(line).first;
    if (std::exchange(is_first_line_, false) && line == "cassio") {
      return;
    }
    if (name == "quit") {
      abandon_work();
      client_.send("bye bye.\n");
      quit();
    } else if (busy() && name == "stop") {
      abandon_work();
      client_.send(kReady);
    } else if (busy() && name == "get-search-infos") {
      const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - began_;
      client_.send(fmt::format("node {}, time {:.3f}\n", nodes_so_far_, spent.count()));
    } else if (busy() && line.empty()) {
      client_.send("ok.\n");
    } else {
      GameSession::receive(line);
    }
  }

  Filler filler() const override { return {"\r", "\r"}; }

 private:
  struct Handler {
    std::string_view name;
    void (*run)(CassioSession&, std::string_view arguments);
  };
  static std::span<const Handler> handlers();

  struct Answer {
    Position position;
    std::string text;
  };

  void execute(std::string_view line) override {
    const auto [name, arguments] = split_command(line);
    const auto handler = std::ranges::find(handlers(), name, &Handler::name);
    if (line.empty()) {
      client_.send(kReady);
    } else if (handler != handlers().end()) {
      handler->run(*this, arguments);
    } else {
      throw Error(ErrorCode::kUnknownCommand, name.empty()
                                                  ? "a command is ENGINE-PROTOCOL and its name"
                                                  : "unknown command " + excerpt(name));
    }
  }

  void report(std::string_view /*line*/, const Error& error) override {
    client_.send(fmt::format("ERROR: {}\n{}", printable(error.what()), kReady));
  }

  void midgame_search(const Arguments& arguments) {
    if (arguments.rest.size() != 4) {
      throw Error(ErrorCode::kBadValue, "the position needs alpha, beta, depth and precision");
    }
    const ScoreWindow window = arguments.window();
    const int depth = arguments.depth();
    if (depth == 0 && last_ && last_->position == arguments.position) {
      client_.send(last_->text);  // Clients ask for the move again in this way.
      return;
    }
    Query query = query_about(arguments.position, Purpose::kAnalysis);
    if (depth >= arguments.position.board.empties()) {
      query.request.limits.window = window;
    } else {
      limit_to_depth(query.request.limits, depth);
    }
    search(arguments.position, query);
  }

  // Some clients put a depth before the precision.
  void endgame_search(const Arguments& arguments) {
    if (arguments.rest.size() != 3 && arguments.rest.size() != 4) {
      throw Error(ErrorCode::kBadValue, "the position needs alpha, beta and precision");
    }
    Query query = query_about(arguments.position, Purpose::kAnalysis);
    query.request.limits.window = arguments.window();
    search(arguments.position, query);
  }

  void search(const Position& position, Query query) {
    query.use_book = false;
    query.style = {};
    began_ = std::chrono::steady_clock::now();
    nodes_so_far_ = 0;
    const ScoreWindow window = query.request.limits.window.value_or(ScoreWindow{});
    think(
        query, NextCommand::kWaits,
        [this, position, window](const Result& result) {
          last_ = {position, result_line(position, window, result).append(kReady)};
          client_.send(last_->text);
        },
        [this](const Result& so_far) { nodes_so_far_ = so_far.nodes; });
  }

  bool is_first_line_ = true;
  std::optional<Answer> last_;
  std::chrono::steady_clock::time_point began_;
  std::uint64_t nodes_so_far_ = 0;
};

std::span<const CassioSession::Handler> CassioSession::handlers() {
  using S = CassioSession&;
  using V = std::string_view;
  constexpr auto kSayReady = [](S s, V) { s.client_.send(kReady); };
  // clang-format off
  static constexpr auto kHandlers = std::to_array<Handler>({
    {"init", kSayReady},
    {"new-position", kSayReady},
    {"stop", kSayReady},
    {"get-search-infos", kSayReady},
    {"get-version", [](S s, V) {
       s.client_.send(fmt::format("version: {} {}\n{}", kEngineName, version(), kReady)); }},
    {"midgame-search", [](S s, V v) { s.midgame_search(read_arguments(v)); }},
    {"endgame-search", [](S s, V v) { s.endgame_search(read_arguments(v)); }},
    {"empty-hash", [](S s, V) { s.client_.service.pool().forget_tables(); }},
    // The client's scores are not taken, since a wrong one would spoil a proof.
    {"feed-hash", [](S, V v) { read_arguments(v); }},
  });
  // clang-format on
  return kHandlers;
}

}  // namespace

std::unique_ptr<Session> make_session(Client client) {
  return std::make_unique<CassioSession>(std::move(client));
}

bool can_open_session(std::string_view line) {
  return line == "cassio" || first_word_and_rest(line).first == kPrefix;
}

}  // namespace outflank::cassio
