#include "tools/train/guide_fit.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <random>

#include "engine/kernel/kernel.hpp"
#include "engine/rules/symmetry.hpp"

namespace outflank::train {
namespace {

constexpr int kEpochs = 8;  // Each sees a trial in another orientation.
constexpr float kRate = 0.25F;
constexpr float kFirstSquaredSlope = 0.5F;
constexpr float kPriceScale = 20;  // A difference of so much makes the odds e times as good.
// A move that fails also leaves the next move to be chosen, and that is not always the best.
constexpr float kCostOfChoosingAgain = 0.3F;
constexpr float kLargestRegret = 6;
// Each list also learns from trials a little outside the empties that it is used for.
constexpr int kOverlap = 1;

float least_nodes(const Trial& trial) {
  std::uint32_t least = UINT32_MAX;
  for (const TriedMove& move : trial.moves) {
    least = std::min(least, move.cuts ? move.nodes : least);
  }
  return static_cast<float>(least);
}

class FloatGuide {
 public:
  // Each two moves are pushed into their right order: the harder, the more their costs differ and
  // the likelier it is that the worse one comes first.
  void learn(const Trial& trial, Symmetry symmetry, bool is_played, float usual_nodes, float rate) {
    const Board board = transform(trial.board, symmetry);
    const float least = least_nodes(trial);
    options_.clear();
    for (const TriedMove& move : trial.moves) {
      const float regret =
          static_cast<float>(move.nodes) + (move.cuts ? -least : kCostOfChoosingAgain * least);
      Option option{kernel::price_entries(board, transform_move(move.square, symmetry), is_played),
                    std::min(regret / usual_nodes, kLargestRegret)};
      for (const std::size_t offset : option.offsets()) {
        option.price += entries_[offset].price;
      }
      options_.push_back(option);
    }
    const float lowest = std::ranges::min(options_, {}, &Option::price).price;
    float total = 0;
    for (Option& option : options_) {
      total += option.odds = std::exp(lowest - option.price);
    }
    for (Option& better : options_) {
      for (Option& worse : options_) {
        const float push = std::max(worse.regret - better.regret, 0.0F) * worse.odds / total;
        better.slope += push;
        worse.slope -= push;
      }
    }
    for (const Option& option : options_) {
      for (const std::size_t offset : option.offsets()) {
        Entry& entry = entries_[offset];
        entry.squared_slopes += option.slope * option.slope;
        entry.price -= rate * option.slope / std::sqrt(entry.squared_slopes);
      }
    }
  }

  std::unique_ptr<kernel::Guide> rounded() const {
    auto guide = std::make_unique<kernel::Guide>();
    std::ranges::transform(entries_, reinterpret_cast<kernel::Price*>(guide.get()),
                           [](Entry entry) {
                             return static_cast<kernel::Price>(
                                 std::clamp(std::lround(entry.price * kPriceScale), -127L, 127L));
                           });
    guide->signature = kernel::kGuideSignature;
    // Larger numbers of replies are rare in trials, so their prices just go on rising.
    for (std::size_t replies = kMostLearnedReplies + 1; replies < kSquareCount; ++replies) {
      std::ranges::transform(
          guide->by_replies[replies - 1], guide->by_replies[replies].begin(),
          [](int price) { return static_cast<kernel::Price>(std::min(price + 5, INT8_MAX)); });
    }
    return guide;
  }

 private:
  static constexpr std::size_t kMostLearnedReplies = 7;

  struct Entry {
    float price = 0;
    float squared_slopes = kFirstSquaredSlope;  // Summed, for AdaGrad.
  };

  struct Option {
    kernel::PriceEntries entries;
    float regret;
    float price = 0;
    float odds = 0;
    float slope = 0;

    std::span<const std::size_t> offsets() const {
      return std::span(entries.offsets).first(entries.size);
    }
  };

  std::vector<Entry> entries_{sizeof(kernel::Guide)};
  std::vector<Option> options_;
};

struct Totals {
  double trials = 0;
  double least = 0;
  double taken = 0;
};
using TotalsByEmpties = std::map<int, Totals>;

TotalsByEmpties totals_of(std::span<const Trial> trials) {
  TotalsByEmpties totals;
  for (const Trial& trial : trials) {
    ++totals[trial.board.empties()].trials;
    totals[trial.board.empties()].least += least_nodes(trial);
  }
  return totals;
}

}  // namespace

std::unique_ptr<kernel::Guide> fit_guide(std::vector<Trial> trials, std::uint64_t seed,
                                         const StopToken& stop) {
  std::mt19937_64 random(seed);
  FloatGuide guide;
  const TotalsByEmpties totals = totals_of(trials);
  std::ranges::shuffle(trials, random);
  for (int epoch = 0; epoch < kEpochs; ++epoch) {
    const float rate = kRate * static_cast<float>(kEpochs - epoch) / kEpochs;
    for (std::size_t index = 0; index < trials.size(); ++index) {
      if (stop.stop_requested()) {
        return nullptr;
      }
      const int empties = trials[index].board.empties();
      const auto usual_nodes =
          static_cast<float>(totals.at(empties).least / totals.at(empties).trials);
      const auto symmetry = static_cast<Symmetry>((index + epoch) % kSymmetryCount);
      if (empties < kernel::kLeastPlayedEmpties + kOverlap) {
        guide.learn(trials[index], symmetry, false, usual_nodes, rate);
      }
      if (empties >= kernel::kLeastPlayedEmpties - kOverlap) {
        guide.learn(trials[index], symmetry, true, usual_nodes, rate);
      }
    }
  }
  return stop.stop_requested() ? nullptr : guide.rounded();
}

double waste_of(const kernel::Guide& guide, std::span<const Trial> trials) {
  const auto price_of = kernel::kernel_for(Cpu::kAuto).price_of_move;
  TotalsByEmpties totals = totals_of(trials);
  for (const Trial& trial : trials) {
    const int empties = trial.board.empties();
    std::multimap<int, TriedMove> by_price;
    for (const TriedMove& move : trial.moves) {
      by_price.emplace(
          price_of(guide, trial.board, move.square, empties >= kernel::kLeastPlayedEmpties), move);
    }
    for (const auto& [price, move] : by_price) {
      totals[empties].taken += move.nodes;
      if (move.cuts) {
        break;
      }
    }
  }
  double sum = 0;
  for (const auto& [empties, total] : totals) {
    sum += total.taken / total.least;
  }
  return sum / static_cast<double>(totals.size());
}

}  // namespace outflank::train
