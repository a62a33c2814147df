// The match statistics against closed forms, and their error rates by simulation.
#include "tools/match/statistics.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <random>

namespace outflank::match {
namespace {

double expected_score(double elo) {
  return 1 / (1 + std::pow(10, -elo / 400));
}

double elo_at(double score) {
  return -400 * std::log10(1 / score - 1);
}

// Pairs whose opening favours one colour by `bias`, which makes their two games dependent.
class SimulatedPairs {
 public:
  SimulatedPairs(double elo, double draws, double bias)
      : score_(expected_score(elo)), draws_(draws), bias_(bias) {}

  int next() { return half_points(score_ + bias_) + half_points(score_ - bias_); }

 private:
  int half_points(double score) {
    const double luck = std::ldexp(static_cast<double>(random_()), -32);
    return luck < draws_ ? 1 : (luck < draws_ / 2 + score ? 2 : 0);
  }

  double score_;
  double draws_;
  double bias_;
  std::mt19937 random_{1};
};

double share_accepting_h1(const Sprt& sprt, SimulatedPairs pairs, int runs) {
  int accepted = 0;
  for (int run = 0; run < runs; ++run) {
    Pentanomial seen{};
    Verdict verdict = Verdict::kUndecided;
    while (verdict == Verdict::kUndecided) {
      ++seen[pairs.next()];
      verdict = sprt.verdict(sprt.log_likelihood_ratio(seen));
    }
    accepted += verdict == Verdict::kH1 ? 1 : 0;
  }
  return static_cast<double>(accepted) / runs;
}

TEST_CASE("on many pairs the estimates agree with the normal approximation") {
  const Pentanomial pairs{1000, 400, 4000, 500, 1200};
  const double count = 7100;
  const double mean = (400 * 0.25 + 4000 * 0.5 + 500 * 0.75 + 1200) / count;
  const double squares = (400 * 0.0625 + 4000 * 0.25 + 500 * 0.5625 + 1200) / count;
  const double error = std::sqrt((squares - mean * mean) / count);
  const EloEstimate estimate = estimate_elo(pairs);
  CHECK(*estimate.elo == doctest::Approx(elo_at(mean)));
  CHECK(std::abs(*estimate.low - elo_at(mean - 1.96 * error)) < 0.02);
  CHECK(std::abs(*estimate.high - elo_at(mean + 1.96 * error)) < 0.02);

  const double score1 = expected_score(5);
  const double ratio = (score1 - 0.5) * (2 * mean - 0.5 - score1) / (2 * error * error);
  CHECK(Sprt{}.log_likelihood_ratio(pairs) == doctest::Approx(ratio).epsilon(0.01));
  CHECK(estimate_elo({1000, 400, 4000, 400, 1045}).superiority ==
        doctest::Approx(0.8286).epsilon(0.001));
}

TEST_CASE("samples without any spread have the exact binomial bounds") {
  const double least_share = std::exp(-1.959964 * 1.959964 / 2 / 50);
  const EloEstimate wins = estimate_elo({0, 0, 0, 0, 50});
  CHECK(!wins.elo);
  CHECK(!wins.high);
  CHECK(*wins.low == doctest::Approx(elo_at(least_share)));

  const EloEstimate draws = estimate_elo({0, 0, 50, 0, 0});
  CHECK(*draws.elo == 0);
  CHECK(*draws.low == doctest::Approx(elo_at(least_share / 2)));
  CHECK(draws.superiority == 0.5);

  CHECK(Sprt{}.log_likelihood_ratio({0, 0, 0, 0, 50}) ==
        doctest::Approx(50 * std::log(2 * expected_score(5))));
  CHECK(!estimate_elo({}).low);
  CHECK(Sprt{}.log_likelihood_ratio({}) == 0);
}

TEST_CASE("the interval holds the true Elo 95 times in 100") {
  constexpr int kMatches = 2000;
  SimulatedPairs pairs(40, 0.06, 0.25);
  int covered = 0;
  for (int match = 0; match < kMatches; ++match) {
    Pentanomial seen{};
    for (int pair = 0; pair < 100; ++pair) {
      ++seen[pairs.next()];
    }
    const EloEstimate estimate = estimate_elo(seen);
    covered += *estimate.low < 40 && 40 < *estimate.high ? 1 : 0;
  }
  INFO("covered ", covered);
  CHECK(std::abs(covered - 0.95 * kMatches) < 0.015 * kMatches);
}

// Each tolerance is about three standard errors, and more below, as overshoot lowers the rates.
TEST_CASE("the SPRT errs as often as it is allowed to") {
  constexpr int kRuns = 2000;
  for (const double bias : {0.0, 0.35}) {
    const Sprt sprt{.elo0 = 0, .elo1 = 30, .alpha = 0.05, .beta = 0.1};
    const double false_gains = share_accepting_h1(sprt, {0, 0.06, bias}, kRuns);
    const double missed_gains = 1 - share_accepting_h1(sprt, {30, 0.06, bias}, kRuns);
    CHECK(false_gains < 0.065);
    CHECK(false_gains > 0.03);
    CHECK(missed_gains < 0.12);
    CHECK(missed_gains > 0.07);
  }
}

}  // namespace
}  // namespace outflank::match
