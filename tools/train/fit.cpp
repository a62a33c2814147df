#include "tools/train/fit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/parallel.hpp"
#include "engine/rules/checksum.hpp"
#include "engine/rules/symmetry.hpp"
#include "tools/terminal/progress_bar.hpp"
#include "tools/train/checkpoint.hpp"
#include "tools/train/evaluation.hpp"
#include "tools/train/quantise.hpp"
#include "tools/train/random.hpp"

namespace outflank::train {
namespace {

constexpr std::size_t kFilesInRound = 100;  // About 70 MB of samples.
constexpr double kWarmUpShare = 0.02;
constexpr double kImitatingShare = 0.8;
constexpr int kMostFitThreads = 8;      // More would often step on the same head.
constexpr float kUnfittedLogError = 2;  // About 7 discs: wide, until margins are fitted.
constexpr int kProgressSteps = 1000;

// Some files, whose samples are shuffled together.
struct FitRound {
  GameFiles files;
  double share;  // Of their samples; less than 1 only where a fraction of an epoch ends.
  double first;  // How far the whole fit is at the round's start, from 0 to 1.
  double last;
};

std::vector<FitRound> plan_rounds(GameFiles files, const Fit& settings) {
  std::mt19937_64 random(settings.seed);
  const std::size_t rounds_in_epoch = (files.size() + kFilesInRound - 1) / kFilesInRound;
  const double total = settings.epochs * static_cast<double>(rounds_in_epoch);
  std::vector<FitRound> rounds;
  while (static_cast<double>(rounds.size()) < total) {
    const std::size_t part = rounds.size() % rounds_in_epoch;
    if (part == 0) {
      std::ranges::shuffle(files, random);
    }
    const auto done = static_cast<double>(rounds.size());
    const double share = std::min(total - done, 1.0);
    FitRound& round =
        rounds.emplace_back(FitRound{{}, share, done / total, (done + share) / total});
    for (std::size_t index = part; index < files.size(); index += rounds_in_epoch) {
      round.files.push_back(files[index]);
    }
  }
  return rounds;
}

std::uint64_t fingerprint_of(const GameFiles& files, const Fit& settings) {
  std::string text = fmt::format("{} {} {}", settings.epochs, settings.pace, settings.seed);
  for (const std::filesystem::path& file : files) {
    text += fmt::format(" {} {}", file.filename().string(), std::filesystem::file_size(file));
  }
  return checksum(settings.start ? text + weights_file_content(*settings.start) : text);
}

using SamplesByHead = std::array<std::vector<Sample>, kernel::kHeads>;

// The batches are views of `by_head`.
Batches deal_batches(SamplesByHead& by_head, std::mt19937_64& random) {
  Batches batches;
  for (std::span<Sample> rest : by_head) {
    std::ranges::shuffle(rest, random);
    while (!rest.empty()) {
      batches.push_back(rest.first(std::min<std::size_t>(rest.size(), kBatchSize)));
      rest = rest.subspan(batches.back().size());
    }
  }
  std::ranges::shuffle(batches, random);
  return batches;
}

// Replaces a share of the samples by the board after a random move, labelled by the teacher in a
// random orientation. That gives new boards in every epoch, and evens out the teacher's asymmetry.
void imitate(const Weights& teacher, double share, std::span<Sample> samples,
             std::mt19937_64& random) {
  std::bernoulli_distribution is_replaced(share);
  for (Sample& sample : samples) {
    const Bitboard moves = is_replaced(random) ? sample.board().legal_moves() : 0;
    if (moves != 0) {
      const Board board = transform(sample.board().after(random_move(random, moves)),
                                    static_cast<Symmetry>(random() % kSymmetryCount));
      sample = {board.player, board.opponent,
                static_cast<std::int16_t>(evaluate(teacher, board).score)};
    }
  }
}

SamplesByHead read_round(const FitRound& round, const Fit& settings, std::uint64_t seed,
                         const StopToken& stop) {
  // Weights of version 1 are imitated at first. Their share falls as the fit goes on, because the
  // labels from the games are better.
  const bool has_teacher = settings.start && settings.start->version1;
  const double imitated = std::max(1 - (round.first + round.last) / 2 / kImitatingShare, 0.0);
  std::vector<std::vector<Sample>> by_file(round.files.size());
  for_each_number(static_cast<int>(by_file.size()), settings.threads, stop, [&](int file) {
    by_file[file] = read_samples(round.files[file]).training;
    if (has_teacher) {
      std::mt19937_64 random(seed + file);
      imitate(*settings.start, imitated, by_file[file], random);
    }
  });
  SamplesByHead by_head;
  for (const std::vector<Sample>& samples : by_file) {
    for (const Sample& sample : samples) {
      by_head[kernel::head_of(sample.board().empties())].push_back(sample);
    }
  }
  return by_head;
}

}  // namespace

std::filesystem::path checkpoint_beside(const std::filesystem::path& weights_file) {
  return std::filesystem::path(weights_file) += ".checkpoint";
}

std::shared_ptr<const Weights> fit_weights(const GameFiles& files, const Fit& settings,
                                           const StopToken& stop) {
  const Weights* const start = settings.start.get();
  const std::shared_ptr<Model> model =
      start != nullptr && start->network ? model_of(*start->network) : random_model(settings.seed);
  const Checkpoint checkpoint(settings.checkpoint, fingerprint_of(files, settings));
  const std::vector<FitRound> rounds = plan_rounds(files, settings);
  const std::size_t done_before = checkpoint.restore(*model);

  const auto steps_at = [](double progress) {
    return static_cast<std::uint64_t>(progress * kProgressSteps);
  };
  ProgressBar bar("fitting", kProgressSteps, steps_at(rounds.at(done_before).first));
  for (std::size_t number = done_before; number < rounds.size(); ++number) {
    const FitRound& round = rounds[number];
    std::mt19937_64 random = generator_for(settings.seed, number);
    SamplesByHead samples = read_round(round, settings, random(), stop);
    const Batches batches = deal_batches(samples, random);
    if (number == 0) {
      set_row_rates(*model, batches);
    }
    const double steps = std::ceil(round.share * static_cast<double>(batches.size()));
    for_each_number(
        static_cast<int>(steps), std::min(settings.threads, kMostFitThreads), stop, [&](int step) {
          const double progress = std::lerp(round.first, round.last, (step + 0.5) / steps);
          const double pace = settings.pace * std::min(progress / kWarmUpShare, 1 - progress);
          learn(*model, batches[step], static_cast<float>(pace));
          bar.update(steps_at(progress));
        });
    if (stop.stop_requested()) {
      return nullptr;
    }
    if (number + 1 < rounds.size()) {
      checkpoint.save(*model, number + 1);
    }
  }

  const kernel::ErrorModel unfitted{kUnfittedLogError};
  return std::make_shared<const Weights>(
      Weights{.network = quantise(*model),
              .midgame_error = start != nullptr ? start->midgame_error : unfitted,
              .endgame_error = start != nullptr ? start->endgame_error : unfitted});
}

}  // namespace outflank::train
