#include "book/analysis/turning_point.hpp"

#include <fmt/format.h>

#include <cmath>

#include "book/analysis/review.hpp"
#include "engine/rules/notation.hpp"

namespace outflank::play {

std::string score_in_words(const Line& line) {
  if (line.kind == ScoreKind::kWld) {
    return line.score > 0 ? "a win" : line.score < 0 ? "a loss" : "a draw";
  }
  const long discs = std::lround(line.score);
  if (line.kind == ScoreKind::kExact) {
    return discs == 0 ? "a draw" : fmt::format("{:+}", discs);
  }
  return discs == 0 ? "about level" : fmt::format("about {:+}", discs);
}

std::string describe_turning_point(const Game& game, Engine& engine, const StopToken& stop) {
  const std::optional<review::ReviewedMove> turn =
      review::find_turning_move(game, Analyst(), engine, stop);
  if (!turn) {
    return "No single move turned the game.";
  }
  const auto in_words = [&turn](double score) {
    return score_in_words({.score = score, .kind = turn->kind});
  };
  return fmt::format("The game turned at move {}: {} played {} ({}) where {} was better ({}).",
                     turn->number, color_name(turn->before.side), move_name(turn->move),
                     in_words(turn->score - turn->loss), move_name(turn->best),
                     in_words(turn->score));
}

}  // namespace outflank::play
