#include "tools/play/turning_point.hpp"

#include <fmt/format.h>

#include <cmath>
#include <optional>

#include "engine/notation.hpp"

namespace outflank::play {
namespace {

constexpr Limits kQuickLook{.depth = 6, .wld_empties = 14, .exact_empties = 14};
constexpr double kDoubtInDiscs = 6;  // An estimated lead this big wins about three games in four.
constexpr double kNegligibleChance = 0.02;

struct Slip {
  int number;
  Color side;
  Line best;
  Line played;
  double chance_lost;
};

double winning_chance(const Line& line) {
  if (line.kind == Kind::kEstimate) {
    return 1 / (1 + std::exp(-line.score / kDoubtInDiscs));
  }
  return line.score > 0 ? 1 : line.score < 0 ? 0 : 0.5;
}

// Walks back from the end, as far as the last move that the loser made while still ahead: any
// earlier slip was made good again. In a draw, either side may have let the win go.
std::optional<Slip> costliest_slip(const Game& game, Engine& engine, const std::stop_token& stop) {
  const Position& end = game.position();
  std::optional<Slip> worst;
  for (auto ply = game.moves().size(); ply-- > 0 && !stop.stop_requested();) {
    const Position& position = game.positions()[ply];
    const int outcome = position.for_black(end.for_black(end.board.final_score()));
    if (outcome > 0 || count(position.board.legal_moves()) < 2) {
      continue;
    }
    Request request{.board = position.board, .limits = kQuickLook, .threads = 1};
    const Line best = engine.search(request, stop).best();
    if (best.move() == game.moves()[ply]) {
      continue;
    }
    request.root_moves = bit(game.moves()[ply]);
    const Line played = engine.search(request, stop).best();
    const double chance_lost = winning_chance(best) - winning_chance(played);
    if (chance_lost > (worst ? worst->chance_lost : kNegligibleChance)) {
      worst = Slip{game.move_number(position), position.side, best, played, chance_lost};
    }
    if (worst && best.score > 0 && played.score <= 0) {
      break;
    }
  }
  return worst;
}

}  // namespace

std::string score_in_words(const Line& line) {
  if (line.kind == Kind::kWld) {
    return line.score > 0 ? "a win" : line.score < 0 ? "a loss" : "a draw";
  }
  const long discs = std::lround(line.score);
  if (line.kind == Kind::kExact) {
    return discs == 0 ? "a draw" : fmt::format("{:+}", discs);
  }
  return discs == 0 ? "about level" : fmt::format("about {:+}", discs);
}

std::string describe_turning_point(const Game& game, Engine& engine, const std::stop_token& stop) {
  const std::optional<Slip> slip = costliest_slip(game, engine, stop);
  if (!slip) {
    return "The game never turned: no single move changed its course.";
  }
  return fmt::format("The game turned at move {}: {} played {} ({}) where {} was better ({}).",
                     slip->number, color_name(slip->side), move_name(slip->played.pv.front()),
                     score_in_words(slip->played), move_name(slip->best.pv.front()),
                     score_in_words(slip->best));
}

}  // namespace outflank::play
