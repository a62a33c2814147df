// An engine's results against the rungs of a ladder, and the rating that explains them best.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "book/analysis/ladder.hpp"
#include "tools/match/standings.hpp"

namespace outflank::match {

// A value is missing where it would be infinite, or if there are no games.
struct Rating {
  std::optional<double> elo{};
  std::optional<double> low{};  // The 95% interval, which takes the rungs' ratings as exact.
  std::optional<double> high{};
};

class Scorecard {
 public:
  explicit Scorecard(Ladder ladder) : ladder_(std::move(ladder)), tallies_(ladder_.size()) {}

  void add(std::size_t rung, int margin);  // In discs, for the engine.

  const Ladder& ladder() const { return ladder_; }
  const Tally& against(std::size_t rung) const { return tallies_[rung]; }
  Tally total() const;
  Rating rating() const;

  // The opponent for a round. The rungs just below and just above the engine take turns.
  std::size_t rung_for(std::uint64_t round) const;

 private:
  double surplus(double elo) const;
  double log_likelihood(double elo) const;

  Ladder ladder_;
  std::vector<Tally> tallies_;
};

}  // namespace outflank::match
