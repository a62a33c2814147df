// One side's clock under GTP's time settings. Times are seconds.
#pragma once

#include <optional>

#include "engine/request.hpp"

namespace outflank::gtp {

// The arguments of time_settings. With no stones, clients mean the period as an increment, or as
// the time for each move if there is no main time. All zeros is no limit.
struct TimeSettings {
  double main = 0;
  double period = 0;
  int stones = 0;
};

// It runs by itself, because time_left may never come.
class PlayerClock {
 public:
  explicit PlayerClock(TimeSettings settings = {});

  void reset() { *this = PlayerClock(settings_); }
  void set_left(double seconds, int stones);
  void spend(double seconds);  // On one move.

  std::optional<Clock> for_next_move() const;

 private:
  bool has_periods() const { return settings_.stones > 0; }
  void start_period();

  TimeSettings settings_;
  bool running_;
  bool client_rounds_;  // It has sent only whole seconds, so its figures need a margin.
  double left_;
  int stones_left_ = 0;  // 0 in main time.
};

}  // namespace outflank::gtp
