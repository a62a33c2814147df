#include "protocol/dialects/nboard/syntax.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "book/analysis/result_text.hpp"
#include "book/games/formats/ggf.hpp"
#include "book/io/text.hpp"
#include "engine/rules/notation.hpp"

namespace outflank::nboard {
namespace {

std::string spelled(Move move) {
  return move == kPass ? "PA" : upper_case(move_name(move));
}

std::string spelled(const std::vector<Move>& pv) {
  std::string text;
  for (const Move move : pv) {
    text += (text.empty() ? "" : "-") + spelled(move);
  }
  return text;
}

constexpr std::string_view kProvedOutcome = "100%W";

// The window takes only "100%" and "100%W" for proofs.
std::string depth_text(const Line& line) {
  if (line.kind == ScoreKind::kExact || line.kind == ScoreKind::kWld) {
    return line.kind == ScoreKind::kExact ? "100%" : std::string(kProvedOutcome);
  }
  return line.confidence ? fmt::format("{}@{}%", line.depth, std::min(*line.confidence, 99))
                         : std::to_string(line.depth);
}

// The window erases hints whose depths differ. So all hints of a round show the same depth, that
// of the least certain one.
std::string round_depth_text(const Result& result) {
  const auto certainty = [](const Line& line) {
    return std::tuple(line.kind == ScoreKind::kBook, line.kind, line.depth, line.confidence);
  };
  return depth_text(*std::ranges::min_element(result.lines, {}, certainty));
}

// The margin that a proved win or loss is sure to reach. The line's own score is only an estimate.
double proved_margin(const Line& line, const Result& result) {
  constexpr int kNarrowest = 2;
  if (line.score <= 0) {
    return line.score == 0 ? 0 : std::min(-kNarrowest, result.upper_bound);
  }
  // The lower bound is the position's, and may have been proved by any of its winning moves.
  const auto wins = std::ranges::count_if(result.lines, [](const Line& l) { return l.score > 0; });
  return wins == 1 ? std::max(kNarrowest, result.lower_bound) : kNarrowest;
}

}  // namespace

std::optional<Clock> clock_of_mover(const GameRecord& record) {
  const Game& game = record.game;
  const Color mover = game.position().side;
  const std::string_view text = mover == Color::kBlack ? record.black_clock : record.white_clock;
  const std::size_t slash = text.find('/');
  const std::string_view rest = slash == std::string_view::npos ? "" : text.substr(slash + 1);
  Clock clock{.remaining = parse_ggf_seconds(text.substr(0, slash)).value_or(0),
              .increment = parse_ggf_seconds(rest.substr(0, rest.find('/'))).value_or(0)};
  if (clock.remaining == 0 && clock.increment == 0) {
    return std::nullopt;
  }
  // A move without a time was given, not played, and earned no increment.
  for (std::size_t ply = 0; ply < std::min(game.moves().size(), record.notes.size()); ++ply) {
    const std::optional<double>& seconds = record.notes[ply].seconds;
    if (game.positions()[ply].side == mover && seconds) {
      clock.remaining += (game.moves()[ply] == kPass ? 0 : clock.increment) - *seconds;
    }
  }
  clock.remaining = std::max(clock.remaining, 0.0);
  return clock;
}

double best_score(const Result& result) {
  const Line& best = result.best();
  return best.kind == ScoreKind::kWld ? proved_margin(best, result) : rounded_score(best);
}

std::string move_line(const Result& result, double seconds) {
  return fmt::format("=== {}/{:.2f}/{:.3f}\n", spelled(result.best().move().value_or(kPass)),
                     best_score(result), seconds);
}

std::string hint_lines(const Result& result) {
  const std::string depth = round_depth_text(result);
  std::string text;
  for (const Line& line : result.lines) {
    const std::uint32_t games = std::min<std::uint32_t>(line.games, INT32_MAX);
    if (line.kind == ScoreKind::kBook) {
      text += fmt::format("book {} {:.2f} {} {}\n", spelled(line.pv), rounded_score(line), games,
                          line.depth);
    } else {
      const bool shown_as_proof = line.kind == ScoreKind::kWld && depth == kProvedOutcome;
      const double score = shown_as_proof ? proved_margin(line, result) : rounded_score(line);
      // A book move without a stored score keeps its games, in the row's free text.
      const std::string note = games > 0 ? fmt::format(" games: {}", games) : "";
      text += fmt::format("search {} {:.2f} 0 {}{}\n", spelled(line.pv), score, depth, note);
    }
  }
  return text;
}

std::string nodestats_line(std::uint64_t nodes, double seconds) {
  return fmt::format("nodestats {} {:.3f}\n", nodes, seconds);
}

}  // namespace outflank::nboard
