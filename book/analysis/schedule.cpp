#include "book/analysis/schedule.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace outflank::fsrs {
namespace {

// Numbered as in the published formulas.
constexpr std::array kW{0.212,  1.2931, 2.3065, 8.2956, 6.4133, 0.8334, 3.0194,
                        0.001,  1.8722, 0.1666, 0.796,  1.4835, 0.0614, 0.2629,
                        1.6483, 0.6014, 1.8729, 0.5425, 0.0912, 0.0658, 0.1542};
constexpr int kAgain = 1;
constexpr int kGood = 3;
constexpr int kEasy = 4;
constexpr double kRetention = 0.9;
constexpr double kLeastStability = 0.001;
constexpr double kMostDays = 36'500;

double first_difficulty(int grade) {
  return kW[4] - std::exp(kW[5] * (grade - 1)) + 1;
}

double next_difficulty(double difficulty, int grade) {
  const double moved = difficulty - kW[6] * (grade - kGood) * (10 - difficulty) / 9;
  return std::clamp(kW[7] * first_difficulty(kEasy) + (1 - kW[7]) * moved, 1.0, 10.0);
}

double chance_of_recall(double stability, double days) {
  const double factor = std::pow(kRetention, -1 / kW[20]) - 1;
  return std::pow(1 + factor * days / stability, -kW[20]);
}

double next_stability(const Memory& memory, std::int64_t days, int grade) {
  const auto [stability, difficulty] = memory;
  if (days < 1) {
    const double gain = std::exp(kW[17] * (grade - kGood + kW[18])) * std::pow(stability, -kW[19]);
    return stability * (grade == kGood ? std::max(gain, 1.0) : gain);
  }
  const double forgotten = 1 - chance_of_recall(stability, static_cast<double>(days));
  if (grade == kGood) {
    return stability * (1 + std::exp(kW[8]) * (11 - difficulty) * std::pow(stability, -kW[9]) *
                                std::expm1(kW[10] * forgotten));
  }
  const double relearned = kW[11] * std::pow(difficulty, -kW[12]) *
                           (std::pow(stability + 1, kW[13]) - 1) * std::exp(kW[14] * forgotten);
  return std::min(relearned, stability / std::exp(kW[17] * kW[18]));
}

}  // namespace

Memory after_first_try(bool was_right) {
  const int grade = was_right ? kGood : kAgain;
  return {kW[grade - 1], first_difficulty(grade)};
}

Memory after_try(const Memory& before, std::int64_t whole_days_since_last, bool was_right) {
  const int grade = was_right ? kGood : kAgain;
  const Memory sound{std::max(before.stability, kLeastStability),
                     std::clamp(before.difficulty, 1.0, 10.0)};
  return {std::max(next_stability(sound, whole_days_since_last, grade), kLeastStability),
          next_difficulty(sound.difficulty, grade)};
}

// At a retention of 90%, the wait is the stability itself.
int days_until_due(const Memory& memory) {
  return static_cast<int>(std::clamp(std::round(memory.stability), 1.0, kMostDays));
}

}  // namespace outflank::fsrs
