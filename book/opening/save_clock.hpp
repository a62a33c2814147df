// When a long job saves its book.
#pragma once

#include <algorithm>
#include <chrono>

namespace outflank {

// A save is due every second. A large book is saved so seldom that it costs 2% of the time.
class SaveClock {
 public:
  template <typename SaveFn>
  void run_if_due(const SaveFn& save) {
    if (const Time::time_point start = Time::now(); start >= next_) {
      save();
      next_ =
          start + std::max<Time::duration>(kLeastInterval, (Time::now() - start) * kWorkPerSave);
    }
  }

 private:
  using Time = std::chrono::steady_clock;
  static constexpr std::chrono::seconds kLeastInterval{1};
  static constexpr int kWorkPerSave = 50;

  Time::time_point next_ = Time::now() + kLeastInterval;
};

}  // namespace outflank
