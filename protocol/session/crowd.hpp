// Counts the clients that have asked something in the last second or two.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <unordered_set>

namespace outflank {

class Crowd {
 public:
  void note(std::uint64_t client, std::chrono::steady_clock::time_point now) {
    if (const auto age = now - period_start_; age >= kPeriod) {
      size_in_last_period_ = age < 2 * kPeriod ? clients_.size() : 0;
      clients_.clear();
      period_start_ = now;
    }
    clients_.insert(client);
  }

  std::size_t size() const { return std::max(clients_.size(), size_in_last_period_); }

 private:
  static constexpr std::chrono::seconds kPeriod{1};

  std::chrono::steady_clock::time_point period_start_;
  std::unordered_set<std::uint64_t> clients_;  // In this period.
  std::size_t size_in_last_period_ = 0;
};

}  // namespace outflank
