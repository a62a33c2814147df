#include "engine/kernel/probcut.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace outflank::kernel {
namespace {

// Margins in standard deviations.
constexpr double kMidgameDeviations = 1.3;
constexpr std::array kSelectiveDeviations{1.1, 1.55, 2.05, 2.6};
// Where a shallow search could check it, the evaluation alone has to be this much further out.
constexpr double kEvaluationCaution = 1.3;

// Once the horizon is this close to the end, another ply shows less than a wider search does.
constexpr int kNearHorizonEmpties = 12;
constexpr int kMostWideningPlies = 8;
constexpr double kWideningEachPly = 0.2;

double deviations(Draft draft, int empties) {
  if (reaches_end(draft)) {
    return kSelectiveDeviations[draft - kFirstSelective];
  }
  const int plies = std::clamp(kNearHorizonEmpties - (empties - draft), 0, kMostWideningPlies);
  return kMidgameDeviations + kWideningEachPly * plies;
}

}  // namespace

int probe_depth(Draft draft, int empties) {
  return reaches_end(draft) ? std::max(0, (empties - 10) / 2) : std::max(0, draft - 2) / 3;
}

ErrorModel probcut_terms(int empties, int shallow, int deep) {
  const float stage = static_cast<float>(empties - 30) / 30;
  const float seen = std::log(static_cast<float>(shallow + 1));
  const float unseen = std::log(static_cast<float>(std::min(deep - shallow, 16)));
  return {1, stage, stage * stage, seen, unseen, stage * seen, seen * unseen};
}

int confidence_percent(Draft draft) {
  if (draft == kProof) {
    return 100;
  }
  const double margin = kSelectiveDeviations[draft - kFirstSelective];
  return static_cast<int>(std::lround(100 * std::erf(margin / M_SQRT2)));
}

ProbCut::ProbCut(const Weights& weights) {
  for (int empties = 1; empties <= kSquareCount; ++empties) {
    for (Draft draft = 1; draft < kProof; ++draft) {
      const ErrorModel& model = reaches_end(draft) ? weights.endgame_error : weights.midgame_error;
      const auto margin = [&](int shallow, double scale) {
        // Models are fitted on searches that can be afforded, and would run wild beyond them.
        const ErrorModel terms =
            reaches_end(draft)
                ? probcut_terms(std::min(empties, 30), std::min(shallow, 12), std::min(empties, 30))
                : probcut_terms(empties, std::min(shallow, 8),
                                std::min(shallow, 8) + draft - shallow);
        const double discs =
            std::exp(std::inner_product(terms.begin(), terms.end(), model.begin(), 0.0));
        // With less than a disc, a guess could pass for a wipe-out, which counts as proved.
        const double least = reaches_end(draft) ? 1 : 0;
        return static_cast<std::int16_t>(
            std::clamp(discs * deviations(draft, empties) * scale, least, 128.0) * kDisc);
      };
      const int depth = probe_depth(draft, empties);
      margins_[empties][draft] = {static_cast<std::int16_t>(depth), margin(depth, 1),
                                  margin(0, depth == 0 ? 1 : kEvaluationCaution)};
    }
  }
}

}  // namespace outflank::kernel
