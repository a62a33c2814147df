#include "book/io/waiting.hpp"

#include <algorithm>
#include <atomic>

namespace outflank {
namespace {

constinit std::atomic<int> signal_that_stops_waits{0};

}  // namespace

void stop_waits(int signal) {
  signal_that_stops_waits = signal;
}

bool wait_unless_stopped(const File& input, std::chrono::milliseconds patience) {
  constexpr std::chrono::milliseconds kTimeBetweenChecks{50};
  bool has_come = false;
  for (; !has_come && patience.count() > 0; patience -= kTimeBetweenChecks) {
    has_come = input.wait_for_input(std::min(patience, kTimeBetweenChecks));
    if (const int signal = signal_that_stops_waits) {
      throw WaitStopped(signal);
    }
  }
  return has_come;
}

}  // namespace outflank
