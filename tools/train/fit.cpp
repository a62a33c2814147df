#include "tools/train/fit.hpp"

#include <algorithm>

#include "tools/terminal/progress_bar.hpp"
#include "tools/train/model.hpp"

namespace outflank::train {
namespace {

constexpr double kWarmUpBatches = 2000;
constexpr float kUnfittedLogError = 2;  // About 7 discs: wide, until margins are fitted.

// The batches are views of `samples`, so shuffling a phase deals its batches anew.
std::vector<std::span<const Sample>> batches_of(const SamplesByPhase& samples) {
  std::vector<std::span<const Sample>> batches;
  for (std::span<const Sample> rest : samples) {
    while (!rest.empty()) {
      batches.push_back(rest.first(std::min<std::size_t>(rest.size(), Model::kBatchSize)));
      rest = rest.subspan(batches.back().size());
    }
  }
  return batches;
}

}  // namespace

std::shared_ptr<Weights> fit_weights(SamplesByPhase& samples, const Fit& settings,
                                     const std::stop_token& stop) {
  std::mt19937_64 random(settings.seed);
  Model model(settings.start.get(), random);
  model.weigh_rows(samples, random);

  std::vector<std::span<const Sample>> batches = batches_of(samples);
  const auto steps =
      static_cast<std::size_t>(settings.epochs * static_cast<double>(batches.size()));
  const double warm_up = std::min(kWarmUpBatches, static_cast<double>(steps) / 10);
  ProgressBar bar("fitting", steps);
  for (std::size_t step = 0; step < steps; ++step) {
    if (stop.stop_requested()) {
      return nullptr;
    }
    if (step % batches.size() == 0) {
      for (std::vector<Sample>& phase : samples) {
        std::ranges::shuffle(phase, random);
      }
      std::ranges::shuffle(batches, random);
    }
    const auto done = static_cast<double>(step);
    const double pace =
        settings.pace * std::min(done / warm_up, 1 - done / static_cast<double>(steps));
    model.learn(batches[step % batches.size()], static_cast<float>(pace), random);
    bar.advance();
  }

  const std::shared_ptr<Weights> weights = zero_weights();
  model.quantise(*weights);
  const kernel::ErrorModel unfitted{kUnfittedLogError};
  weights->midgame_error = settings.start ? settings.start->midgame_error : unfitted;
  weights->endgame_error = settings.start ? settings.start->endgame_error : unfitted;
  return weights;
}

}  // namespace outflank::train
