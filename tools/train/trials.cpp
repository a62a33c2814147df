// Real proofs would give millions of nodes from a few endings. A walk down one line of a proof that
// is never made gives similar nodes, and each from another game.
#include "tools/train/trials.hpp"

#include <cmath>
#include <random>

#include "engine/kernel/kernel.hpp"
#include "engine/kernel/team.hpp"
#include "engine/parallel.hpp"
#include "engine/rules/error.hpp"
#include "tools/terminal/progress_bar.hpp"
#include "tools/train/evaluation.hpp"
#include "tools/train/random.hpp"

namespace outflank::train {
namespace {

using kernel::kDisc;
using kernel::kFinalStep;
using kernel::Score;

constexpr int kWalksInBatch = 2000;
constexpr std::size_t kLeastTrials = 100;
constexpr int kLeastStartEmpties = 16;
constexpr int kMostStartEmpties = 28;
constexpr int kLeastTrialEmpties = kernel::kLeastGuidedEmpties;
constexpr int kMostTrialEmpties = kernel::kMostGuidedEmpties;
constexpr int kMostCheapEmpties = 10;  // Above this, each further empty halves the trials.
// Where the best move looks this much too weak, all will fail and their order does not matter.
constexpr Score kHopeless = 6 * kDisc;

class Walker {
 public:
  Walker(const Weights& weights, std::mt19937_64 random)
      : weights_(weights), probcut_(weights), random_(random) {}

  void walk(Board board, Score alpha, std::vector<Trial>& trials) {
    while (board.empties() >= kLeastTrialEmpties && !board.is_over() && !is_settled(board, alpha)) {
      const Bitboard legal = kernel_.legal_moves(board);
      std::vector<Option> options;
      for (const Move move : Squares(legal)) {
        const Board child = board.after(move, kernel_.flips(board, move));
        options.push_back({child, -evaluate(weights_, child).score - alpha});
      }
      const Score lead = legal == 0 ? 0 : std::ranges::max(options, {}, &Option::lead).lead;
      if (options.size() > 1 && lead > -kHopeless && is_drawn(board.empties())) {
        if (Trial trial = try_moves(board, alpha);
            std::ranges::any_of(trial.moves, &TriedMove::cuts)) {
          trials.push_back(std::move(trial));
        }
      }
      board = legal == 0 ? board.passed() : choose(options, lead > kDisc);
      alpha = -alpha - kFinalStep;
    }
  }

 private:
  struct Option {
    Board child;
    Score lead;
  };

  bool is_settled(Board board, Score alpha) const {
    return (kMaxDiscs -
            2 * count(kernel_.stable_discs(kernel::stable_edges(), board, kSquareCount))) *
               kDisc <=
           alpha;
  }

  bool is_drawn(int empties) {
    return empties <= kMostTrialEmpties &&
           random_() % (1U << std::max(empties - kMostCheapEmpties, 0)) == 0;
  }

  // The side that is ahead plays a safe move that leaves few replies. The other has to try them
  // all.
  Board choose(const std::vector<Option>& options, bool is_ahead) {
    const auto ease = [this](const Option& option) {
      const double discs = static_cast<double>(option.lead) / kDisc;
      return discs - std::max(discs - 6, 0.0) / 2 -
             12 * std::log(1 + count(kernel_.legal_moves(option.child)) / 3.0);
    };
    return (is_ahead ? std::ranges::max(options, {}, ease) : options[random_() % options.size()])
        .child;
  }

  Trial try_moves(Board board, Score alpha) {
    Trial trial{board, alpha / kDisc, {}};
    for (const Move move : Squares(kernel_.legal_moves(board))) {
      table_.clear();
      table_.grow_to(kTableBytes);
      kernel::Worker& worker = team_.begin({.table = &table_,
                                            .network = weights_.network.get(),
                                            .probcut = &probcut_,
                                            .epoch = ++epoch_});
      const Score score = -kernel_.search(worker, board.after(move, kernel_.flips(board, move)),
                                          kernel::kProof, -alpha - kFinalStep, -alpha);
      trial.moves.push_back({static_cast<std::uint32_t>(worker.nodes),
                             static_cast<std::uint8_t>(move), score > alpha});
    }
    return trial;
  }

  static constexpr std::size_t kTableBytes = 1 << 16;

  const kernel::Kernel& kernel_ = kernel::kernel_for(Cpu::kAuto);
  const Weights& weights_;
  kernel::ProbCut probcut_;
  kernel::Team team_{1};
  kernel::HashTable table_{kTableBytes, false};
  std::uint32_t epoch_ = 0;
  std::mt19937_64 random_;
};

}  // namespace

std::vector<Trial> make_trials(const Weights& weights, const GameFiles& files,
                               const TrialSettings& settings, const StopToken& stop) {
  std::vector<std::vector<Trial>> batches((settings.walks + kWalksInBatch - 1) / kWalksInBatch);
  ProgressBar bar("trials", batches.size());
  for_each_number(static_cast<int>(batches.size()), settings.threads, stop, [&](int batch) {
    std::vector<Sample> starts = read_samples(files[batch % files.size()]).training;
    std::erase_if(starts, [](const Sample& sample) {
      const int empties = sample.board().empties();
      return empties < kLeastStartEmpties || empties > kMostStartEmpties;
    });
    std::mt19937_64 random = generator_for(settings.seed, batch);
    Walker walker(weights, std::mt19937_64(random()));
    const int walks = std::min(kWalksInBatch, settings.walks - batch * kWalksInBatch);
    for (int walk = 0; walk < walks && !starts.empty(); ++walk) {
      const Sample& start = starts[random() % starts.size()];
      const Score guess = start.label + static_cast<Score>(random() % (8 * kDisc)) - 4 * kDisc;
      walker.walk(start.board(),
                  std::clamp(kernel::floor_to_final(guess), -kernel::kMaxScore,
                             kernel::kMaxScore - kFinalStep),
                  batches[batch]);
    }
    bar.advance();
  });
  std::vector<Trial> trials;
  for (std::vector<Trial>& batch : batches) {
    std::ranges::move(batch, std::back_inserter(trials));
  }
  if (trials.size() < kLeastTrials && !stop.stop_requested()) {
    throw Error(ErrorCode::kBadValue, "too few positions to fit the guide; play more games");
  }
  return trials;
}

}  // namespace outflank::train
