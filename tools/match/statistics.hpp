// Elo, its interval and the sequential test, all from the results of pairs of games.
//
// The two games of a pair share an opening, so they are not independent, but pairs are. Every
// figure comes from one likelihood: that of the best-fitting distribution over a pair's five
// results that has a given mean. Unlike a normal approximation it stays sensible when the sample
// has no spread, as in a match of all draws or all wins.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace outflank::match {

inline constexpr double kNormalQuantile95 = 1.959964;

double score_of_elo(double elo);  // The share of the points that such a lead expects.

// How many pairs scored 0, 1/2, 1, 3/2 and 2 points.
using Pentanomial = std::array<std::uint64_t, 5>;

std::uint64_t pair_count(const Pentanomial& pairs);

// Logistic Elo. A value is missing where it would be infinite, or if there are no pairs.
struct EloEstimate {
  std::optional<double> elo{};
  std::optional<double> low{};  // The 95% interval.
  std::optional<double> high{};
  double superiority = 0.5;  // The likelihood that the true difference is above 0.
};

EloEstimate estimate_elo(const Pentanomial& pairs);

enum class Verdict : std::uint8_t { kUndecided, kH0, kH1 };

// The generalised sequential probability ratio test of H0: Elo = elo0 against H1: Elo = elo1.
struct Sprt {
  double elo0 = 0;
  double elo1 = 5;
  double alpha = 0.05;  // The chance of accepting H1 when H0 holds.
  double beta = 0.05;   // The chance of accepting H0 when H1 holds.

  double lower_bound() const;
  double upper_bound() const;
  double log_likelihood_ratio(const Pentanomial& pairs) const;
  Verdict verdict(double log_likelihood_ratio) const;
};

Sprt parse_sprt(std::string text);  // "0,5" or "0,5,0.05,0.05". Throws Error.

}  // namespace outflank::match
