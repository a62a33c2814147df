#include "engine/kernel/probcut.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "engine/kernel/knobs.hpp"

namespace outflank::kernel {
namespace {

// The margins of the selective solves, in standard deviations.
constexpr std::array kSelectiveDeviations{1.1, 1.55, 2.05, 2.6};
constexpr double kSelectiveEvaluationCaution = 1.3;

double deviations(Draft draft, int empties) {
  if (reaches_end(draft)) {
    return kSelectiveDeviations[draft - kFirstSelective];
  }
  const int plies = std::max(knob("near_horizon") - std::max(empties - draft, 0), 0);
  const int hundredths = knob("midgame_margin") - knob("shallow_discount") / draft +
                         knob("deep_surcharge") * (std::min(draft, 24) - 6) / 10 +
                         knob("opening_surcharge") * (empties - 30) / 30 +
                         knob("widening") * plies +
                         knob("late_widening") * plies_beyond_end(draft, empties);
  return std::max(hundredths, 0) / 100.0;
}

double evaluation_caution(Draft draft) {
  return reaches_end(draft) ? kSelectiveEvaluationCaution : knob("evaluation_caution") / 100.0;
}

}  // namespace

int probe_depth(Draft draft, int empties) {
  return reaches_end(draft) ? std::max(0, (empties - 10) / 2)
                            : std::max(0, std::min(draft, empties) - 2) * knob("probe_share") / 100;
}

ErrorModel probcut_terms(int empties, int shallow, int deep, int spread) {
  const float stage = static_cast<float>(empties - 30) / 30;
  const float seen = std::log(static_cast<float>(shallow + 1));
  const float unseen = std::log(static_cast<float>(std::min(deep - shallow, 16)));
  return {1,      stage,        stage * stage, seen,
          unseen, stage * seen, seen * unseen, static_cast<float>(spread) / kSpreadUnit};
}

int confidence_percent(Draft draft) {
  if (draft == kProof) {
    return 100;
  }
  const double margin = kSelectiveDeviations[draft - kFirstSelective];
  return static_cast<int>(std::lround(100 * std::erf(margin / std::numbers::sqrt2)));
}

ProbCut::ProbCut(const Weights& weights) {
  for (int spread = -kLargestSpread; spread <= kLargestSpread; ++spread) {
    const auto factor = [spread](const ErrorModel& model, double weight) {
      const double widening = std::exp(weight * model.back() * spread / kSpreadUnit);
      return static_cast<int>(std::min(widening, 16.0) * (1 << kFactorBits));
    };
    spread_factors_[0][spread + kLargestSpread] =
        factor(weights.midgame_error, knob("spread_weight") / 100.0);
    spread_factors_[1][spread + kLargestSpread] = factor(weights.endgame_error, 1);
  }
  for (int empties = 1; empties <= kSquareCount; ++empties) {
    for (Draft draft = 1; draft < kProof; ++draft) {
      const ErrorModel& model = reaches_end(draft) ? weights.endgame_error : weights.midgame_error;
      const auto margin = [&](int shallow, double scale) {
        // The models were fitted on short searches and give wild values far beyond them, so their
        // inputs are capped.
        const ErrorModel terms =
            reaches_end(draft)
                ? probcut_terms(std::min(empties, 30), std::min(shallow, 12), std::min(empties, 30),
                                0)
                : probcut_terms(empties, std::min(shallow, 8),
                                std::min(shallow, 8) + std::min(draft, empties) - shallow, 0);
        const double discs =
            std::exp(std::inner_product(terms.begin(), terms.end(), model.begin(), 0.0));
        return static_cast<Score>(std::min(discs * deviations(draft, empties) * scale, 128.0) *
                                  kDisc);
      };
      const int depth = probe_depth(draft, empties);
      margins_[empties][draft] = {depth, margin(depth, 1),
                                  margin(0, depth == 0 ? 1 : evaluation_caution(draft))};
    }
  }
}

}  // namespace outflank::kernel
