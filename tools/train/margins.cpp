#include "tools/train/margins.hpp"

#include <cmath>
#include <numeric>
#include <random>

#include "engine/error.hpp"
#include "engine/kernel/kernel.hpp"
#include "tools/terminal/progress_bar.hpp"
#include "tools/train/parallel.hpp"

namespace outflank::train {
namespace {

struct Gap {
  kernel::ErrorModel terms;
  double discs;  // Between a deep search and a shallow one.
};

struct Gaps {
  std::vector<Gap> midgame;
  std::vector<Gap> endgame;
};

Gaps measure_gaps(Engine& engine, const Weights& weights, Board board, const MarginFit& settings) {
  const int empties = board.empties();
  const double evaluation = kernel::kernel_for(Cpu::kAuto).evaluate(weights, board);
  std::vector<double> by_depth{evaluation / kernel::kDisc};
  Request request{.board = board, .limits = {.wld_empties = 0, .exact_empties = 0}};
  for (int depth = 1; depth <= std::min(settings.depth, empties - 5); ++depth) {
    request.limits.depth = depth;
    by_depth.push_back(engine.search(request).best().score);
    request.keep_table = true;
  }

  Gaps gaps;
  const int deepest = static_cast<int>(by_depth.size()) - 1;
  for (int deep = 1; deep <= deepest; ++deep) {
    for (int shallow = 0; shallow <= deep / 2; ++shallow) {
      gaps.midgame.push_back(
          {kernel::probcut_terms(empties, shallow, deep), by_depth[deep] - by_depth[shallow]});
    }
  }
  if (empties >= kernel::kLeastSelectiveEmpties && empties <= settings.exact_empties) {
    request.limits.exact_empties = empties;
    const double exact = engine.search(request).best().score;
    for (int shallow = 0; shallow <= std::min(deepest, empties / 2); ++shallow) {
      gaps.endgame.push_back(
          {kernel::probcut_terms(empties, shallow, empties), exact - by_depth[shallow]});
    }
  }
  return gaps;
}

// Maximum likelihood for normal errors, one coefficient at a time. Terms that the data cannot
// tell apart are held near zero, so that the model stays sane outside the measured range.
kernel::ErrorModel fit_error_model(const std::vector<Gap>& gaps) {
  if (gaps.empty()) {
    throw InputError("bad_value", "too few positions to fit the margins; play more games");
  }
  const double ridge = 0.002 * static_cast<double>(gaps.size());
  kernel::ErrorModel model{1};
  for (int step = 0; step < 150 * kernel::kErrorTerms; ++step) {
    const int term = step % kernel::kErrorTerms;
    double slope = term == 0 ? 0 : ridge * model[term];
    double curvature = ridge;
    for (const Gap& gap : gaps) {
      const float log_error =
          std::inner_product(model.begin(), model.end(), gap.terms.begin(), 0.0F);
      slope += (1 - gap.discs * gap.discs * std::exp(-2 * log_error)) * gap.terms[term];
      curvature += 2 * gap.terms[term] * gap.terms[term];
    }
    model[term] -= static_cast<float>(std::clamp(slope / curvature, -0.2, 0.2));
  }
  return model;
}

}  // namespace

std::shared_ptr<Weights> fit_margins(const std::shared_ptr<const Weights>& weights,
                                     const SamplesByPhase& samples, const MarginFit& settings,
                                     const std::stop_token& stop) {
  std::vector<Gaps> measured(settings.positions);
  ProgressBar bar("margins", settings.positions);
  for_each_task(settings.positions, settings.threads, {.hash_mb = 16, .weights = weights}, stop,
                [&](Engine& engine, int task) {
                  if (const std::vector<Sample>& phase = samples[task % kernel::kPhases];
                      !phase.empty()) {
                    const Sample& sample = phase[std::mt19937_64(task)() % phase.size()];
                    measured[task] = measure_gaps(engine, *weights, sample.board(), settings);
                  }
                  bar.advance();
                });
  if (stop.stop_requested()) {
    return nullptr;
  }
  Gaps all;
  for (const Gaps& gaps : measured) {
    all.midgame.insert(all.midgame.end(), gaps.midgame.begin(), gaps.midgame.end());
    all.endgame.insert(all.endgame.end(), gaps.endgame.begin(), gaps.endgame.end());
  }
  const std::shared_ptr<Weights> fitted = zero_weights();
  *fitted = *weights;
  fitted->midgame_error = fit_error_model(all.midgame);
  fitted->endgame_error = fit_error_model(all.endgame);
  return fitted;
}

}  // namespace outflank::train
