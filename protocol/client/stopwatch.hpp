// The time that an engine is charged: wall-clock time, less any for which the referee stood still.
#pragma once

#include <chrono>

namespace outflank::match {

// Its owner reads it at least every kReadingInterval. A much longer gap between two readings means
// that this process was suspended or starved, so it cannot know when the engine answered.
class Stopwatch {
 public:
  static constexpr double kReadingInterval = 0.05;

  double seconds() {
    const Clock::time_point now = Clock::now();
    if (const double gap = std::chrono::duration<double>(now - last_reading_).count();
        gap < kShortestStandstill) {
      seconds_ += gap;
    }
    last_reading_ = now;
    return seconds_;
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr double kShortestStandstill = 3 * kReadingInterval;

  Clock::time_point last_reading_ = Clock::now();
  double seconds_ = 0;
};

}  // namespace outflank::match
