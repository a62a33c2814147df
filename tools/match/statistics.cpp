#include "tools/match/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "book/io/text.hpp"
#include "engine/rules/error.hpp"

namespace outflank::match {
namespace {

constexpr int kPairResults = 5;
constexpr int kSolverSteps = 50;

// As a share of the points, like every score here.
constexpr double pair_score(int result) {
  return result / 4.0;
}

std::optional<double> elo_of_score(double score) {
  if (score <= 0 || score >= 1) {
    return std::nullopt;
  }
  return 400 * std::log10(score / (1 - score));
}

double mean_score(const Pentanomial& pairs) {
  double sum = 0;
  for (int result = 0; result < kPairResults; ++result) {
    sum += static_cast<double>(pairs[result]) * pair_score(result);
  }
  return sum / static_cast<double>(pair_count(pairs));
}

// How much log-likelihood is lost by insisting on a mean of `score`, strictly between 0 and 1.
// The best fit divides each observed frequency by 1 + tilt * (its score - score), and the loss is
// concave in that Lagrange multiplier: Newton's method finds it, kept in range by bisection.
double misfit(const Pentanomial& pairs, double score) {
  double low = -1 / (1 - score);
  double high = 1 / score;
  double tilt = 0;
  for (int step = 0; step < kSolverSteps; ++step) {
    double slope = 0;
    double curvature = 0;
    for (int result = 0; result < kPairResults; ++result) {
      if (const auto seen = static_cast<double>(pairs[result]); seen > 0) {
        const double gap = pair_score(result) - score;
        const double term = gap / (1 + tilt * gap);
        slope += seen * term;
        curvature += seen * term * term;
      }
    }
    if (std::abs(slope) <= 1e-9 * curvature) {
      break;
    }
    (slope > 0 ? low : high) = tilt;
    const double newton = tilt + slope / curvature;
    tilt = newton > low && newton < high ? newton : (low + high) / 2;
  }
  double loss = 0;
  for (int result = 0; result < kPairResults; ++result) {
    if (const auto seen = static_cast<double>(pairs[result]); seen > 0) {
      loss += seen * std::log1p(tilt * (pair_score(result) - score));
    }
  }
  return std::max(loss, 0.0);
}

// The likelihood-ratio statistic, in standard deviations.
double deviations_from(const Pentanomial& pairs, double score) {
  return std::sqrt(2 * misfit(pairs, score));
}

// The score between the mean and an end of the scale at which the pairs begin to reject it.
double interval_end(const Pentanomial& pairs, double plausible, double rejected) {
  while (std::abs(plausible - rejected) > 1e-10) {
    const double middle = (plausible + rejected) / 2;
    (deviations_from(pairs, middle) < kNormalQuantile95 ? plausible : rejected) = middle;
  }
  return plausible;
}

}  // namespace

double score_of_elo(double elo) {
  return 1 / (1 + std::pow(10, -elo / 400));
}

std::uint64_t pair_count(const Pentanomial& pairs) {
  return std::accumulate(pairs.begin(), pairs.end(), std::uint64_t{0});
}

EloEstimate estimate_elo(const Pentanomial& pairs) {
  if (pair_count(pairs) == 0) {
    return {};
  }
  const double mean = mean_score(pairs);
  const double lead = std::copysign(deviations_from(pairs, 0.5), mean - 0.5);
  return {.elo = elo_of_score(mean),
          .low = elo_of_score(interval_end(pairs, mean, 0)),
          .high = elo_of_score(interval_end(pairs, mean, 1)),
          .superiority = std::erfc(-lead / std::sqrt(2)) / 2};
}

double Sprt::lower_bound() const {
  return std::log(beta / (1 - alpha));
}

double Sprt::upper_bound() const {
  return std::log((1 - beta) / alpha);
}

double Sprt::log_likelihood_ratio(const Pentanomial& pairs) const {
  return misfit(pairs, score_of_elo(elo0)) - misfit(pairs, score_of_elo(elo1));
}

Verdict Sprt::verdict(double log_likelihood_ratio) const {
  if (log_likelihood_ratio >= upper_bound()) {
    return Verdict::kH1;
  }
  return log_likelihood_ratio <= lower_bound() ? Verdict::kH0 : Verdict::kUndecided;
}

Sprt parse_sprt(std::string text) {
  std::ranges::replace(text, ',', ' ');
  const std::vector<std::string_view> fields = split_words(text);
  if (fields.size() != 2 && fields.size() != 4) {
    throw Error(ErrorCode::kBadUsage,
                "--sprt takes ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA, such as 0,5");
  }
  Sprt sprt{.elo0 = require_number(fields[0], "--sprt's ELO0", -1000, 1000),
            .elo1 = require_number(fields[1], "--sprt's ELO1", -1000, 1000)};
  if (sprt.elo0 >= sprt.elo1) {
    throw Error(ErrorCode::kBadUsage, "--sprt's ELO0 must be below its ELO1");
  }
  if (fields.size() == 4) {
    sprt.alpha = require_number(fields[2], "--sprt's ALPHA", 1e-9, 0.4);
    sprt.beta = require_number(fields[3], "--sprt's BETA", 1e-9, 0.4);
  }
  return sprt;
}

}  // namespace outflank::match
