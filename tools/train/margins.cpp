#include "tools/train/margins.hpp"

#include <cmath>
#include <numeric>
#include <random>

#include "engine/parallel.hpp"
#include "engine/rules/error.hpp"
#include "tools/terminal/progress_bar.hpp"
#include "tools/train/evaluation.hpp"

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

using BoardsByStage = std::array<std::vector<Board>, kernel::kStages>;

// From a few files, evenly spaced: those have held-out boards enough for any fit.
BoardsByStage held_out_boards(const GameFiles& files) {
  constexpr std::size_t kEnoughFiles = 100;
  BoardsByStage boards;
  for (std::size_t file = 0; file < files.size(); file += files.size() / kEnoughFiles + 1) {
    for (const Sample& sample : read_samples(files[file]).held_out) {
      boards[kernel::stage_of(sample.board().empties())].push_back(sample.board());
    }
  }
  return boards;
}

Gaps measure_gaps(Engine& engine, const Weights& weights, Board board, const MarginFit& settings) {
  const int empties = board.empties();
  const auto [score, spread] = evaluate(weights, board);
  std::vector<double> by_depth{static_cast<double>(score) / kernel::kDisc};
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
      gaps.midgame.push_back({kernel::probcut_terms(empties, shallow, deep, spread),
                              by_depth[deep] - by_depth[shallow]});
    }
  }
  if (empties >= kernel::kLeastSelectiveEmpties && empties <= settings.exact_empties) {
    request.limits.exact_empties = empties;
    const double exact = engine.search(request).best().score;
    for (int shallow = 0; shallow <= std::min(deepest, empties / 2); ++shallow) {
      gaps.endgame.push_back(
          {kernel::probcut_terms(empties, shallow, empties, spread), exact - by_depth[shallow]});
    }
  }
  return gaps;
}

// Maximum likelihood for normal errors, one coefficient at a time. Terms that the data cannot
// tell apart are held near zero, so that the model stays sane outside the measured range.
kernel::ErrorModel fit_error_model(const std::vector<Gap>& gaps) {
  if (gaps.empty()) {
    throw Error(ErrorCode::kBadValue, "too few positions to fit the margins; play more games");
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

std::shared_ptr<const Weights> fit_margins(const std::shared_ptr<const Weights>& weights,
                                           const GameFiles& files, const MarginFit& settings,
                                           const StopToken& stop) {
  const BoardsByStage boards = held_out_boards(files);
  std::vector<Gaps> measured(settings.positions);
  ProgressBar bar("margins", settings.positions);
  const EngineConfig config{.threads = settings.threads, .hash_mb = 16, .weights = weights};
  for_each_search(settings.positions, config, stop, [&](Engine& engine, int task) {
    if (const std::vector<Board>& stage = boards[task % kernel::kStages]; !stage.empty()) {
      const Board board = stage[std::mt19937_64(task)() % stage.size()];
      measured[task] = measure_gaps(engine, *weights, board, settings);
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
  const auto fitted = std::make_shared<Weights>(*weights);
  fitted->midgame_error = fit_error_model(all.midgame);
  fitted->endgame_error = fit_error_model(all.endgame);
  return fitted;
}

}  // namespace outflank::train
