// A one-line progress bar on stderr, drawn only when stderr is a terminal.
#pragma once

#include <chrono>
#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>

namespace outflank {

// Any thread may call it. Redraws are rate-limited, so it can be updated for every item.
class ProgressBar {
 public:
  // A total of 0 means unknown: only the count is shown. `already_done` is work from an earlier
  // run, which the estimate of the time left must not count.
  ProgressBar(std::string label, std::uint64_t total, std::uint64_t already_done = 0);
  ~ProgressBar();  // Erases the bar.
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  // Whether anything is drawn, so that a caller can skip composing a costly status.
  bool visible() const { return visible_; }

  void update(std::uint64_t done, std::string_view status = {});
  void advance(std::uint64_t steps = 1);

  // Erases the bar until the next update. Call it before printing to the terminal.
  void clear();

  // Prints a line on stderr above the bar, whether or not the bar is visible.
  void print_line(std::string_view line);

 private:
  using Clock = std::chrono::steady_clock;

  void draw_if_due();
  void erase();
  std::string render(Clock::time_point now) const;

  const std::string label_;
  const std::uint64_t total_;
  const std::uint64_t already_done_;
  const bool visible_;
  const Clock::time_point start_ = Clock::now();

  std::mutex mutex_;
  std::uint64_t done_;
  std::string status_;
  Clock::time_point last_draw_;
  bool drawn_ = false;
};

}  // namespace outflank
