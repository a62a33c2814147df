#include "tools/match/rating/scorecard.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace outflank::match {
namespace {

// No number of games that `rate` allows can put a finite rating this far past the ladder's ends.
constexpr double kFarthestElo = 3000;

// Before its first game, an engine is expected within about so many Elo of the ladder's middle.
constexpr double kExpectedSpread = 1000;

// The Elo between the two at which `holds` turns false.
template <class Test>
double last_elo_where(double good, double bad, const Test& holds) {
  while (std::abs(good - bad) > 1e-3) {
    const double middle = (good + bad) / 2;
    (holds(middle) ? good : bad) = middle;
  }
  return good;
}

}  // namespace

void Scorecard::add(std::size_t rung, int margin) {
  tallies_[rung].add_game(margin);
}

Tally Scorecard::total() const {
  Tally sum;
  for (const Tally& tally : tallies_) {
    sum += tally;
  }
  return sum;
}

// The points won, less those that such a rating expects. It is 0 at the likeliest rating.
double Scorecard::surplus(double elo) const {
  double points = 0;
  for (std::size_t rung = 0; rung < ladder_.size(); ++rung) {
    const auto games = static_cast<double>(tallies_[rung].games());
    points += tallies_[rung].points() - games * score_of_elo(elo - ladder_[rung].elo);
  }
  return points;
}

// A draw counts as half a win and half a loss, and each game by itself. Draws and swapped colours
// both make results vary less than that, so the interval errs on the wide side.
double Scorecard::log_likelihood(double elo) const {
  double sum = 0;
  for (std::size_t rung = 0; rung < ladder_.size(); ++rung) {
    const double lead = elo - ladder_[rung].elo;
    const double won = tallies_[rung].points();
    const double lost = static_cast<double>(tallies_[rung].games()) - won;
    sum += won * std::log(score_of_elo(lead)) + lost * std::log(score_of_elo(-lead));
  }
  return sum;
}

Rating Scorecard::rating() const {
  const double lowest = ladder_.front().elo - kFarthestElo;
  const double highest = ladder_.back().elo + kFarthestElo;
  const Tally all = total();
  const bool has_scored = all.wins + all.draws > 0;
  const bool has_conceded = all.losses + all.draws > 0;
  const double likeliest =
      last_elo_where(lowest, highest, [this](double elo) { return surplus(elo) > 0; });
  const double least = log_likelihood(likeliest) - kNormalQuantile95 * kNormalQuantile95 / 2;
  const auto is_plausible = [&](double elo) { return log_likelihood(elo) > least; };
  Rating rating;
  if (has_scored && has_conceded) {
    rating.elo = likeliest;
  }
  if (has_scored) {
    rating.low = last_elo_where(likeliest, lowest, is_plausible);
  }
  if (has_conceded) {
    rating.high = last_elo_where(likeliest, highest, is_plausible);
  }
  return rating;
}

// A weak pull to the middle keeps the guess finite while the engine has only won or only lost.
std::size_t Scorecard::rung_for(std::uint64_t round) const {
  constexpr double kPointsForAnElo = 400 / std::numbers::ln10 / (kExpectedSpread * kExpectedSpread);
  const double middle = (ladder_.front().elo + ladder_.back().elo) / 2;
  const double guess =
      last_elo_where(ladder_.front().elo - kFarthestElo, ladder_.back().elo + kFarthestElo,
                     [&](double elo) { return surplus(elo) > kPointsForAnElo * (elo - middle); });
  const auto above = std::ranges::upper_bound(ladder_, guess, {}, &Rung::elo) - ladder_.begin();
  return std::clamp<std::ptrdiff_t>(round % 2 == 0 ? above - 1 : above, 0, std::ssize(ladder_) - 1);
}

}  // namespace outflank::match
