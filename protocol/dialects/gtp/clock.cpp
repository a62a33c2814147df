#include "protocol/dialects/gtp/clock.hpp"

#include <algorithm>
#include <cmath>

namespace outflank::gtp {
namespace {

bool has_fraction(double seconds) {
  return seconds != std::floor(seconds);
}

// The standard's "no limit" is 0 1 0, and GoGui sends that when its clock is removed. A client
// that means one second a move by it also sends time_left, which starts the clock.
bool sets_a_limit(const TimeSettings& settings) {
  return settings.main > 0 ||
         (settings.period > 0 && (settings.period != 1 || settings.stones > 0));
}

}  // namespace

PlayerClock::PlayerClock(TimeSettings settings)
    : settings_(settings),
      running_(sets_a_limit(settings)),
      client_rounds_(!has_fraction(settings.main) && !has_fraction(settings.period)),
      left_(settings.main) {
  if (settings_.period == 0) {
    settings_.stones = 0;
  } else if (settings_.main == 0) {
    settings_.stones = std::max(settings_.stones, 1);
    start_period();
  }
}

void PlayerClock::start_period() {
  left_ = settings_.period;
  stones_left_ = settings_.stones;
}

void PlayerClock::set_left(double seconds, int stones) {
  client_rounds_ = client_rounds_ && !has_fraction(seconds);
  // Our own count misses the delays on the way, so it is never too low. A figure a fraction above
  // it has been rounded up.
  const bool rounded_up = client_rounds_ && running_ && seconds > left_ && seconds < left_ + 1;
  left_ = rounded_up ? left_ : seconds;
  if (stones > 0 || settings_.main > 0 || !has_periods()) {
    stones_left_ = stones;
  }
  running_ = true;
}

void PlayerClock::spend(double seconds) {
  left_ -= seconds;
  if (!has_periods()) {
    left_ = std::max(left_, 0.0) + settings_.period;
    return;
  }
  if (stones_left_ == 0 && left_ <= 0) {
    const double overrun = -left_;
    start_period();
    left_ -= overrun;
  }
  if (stones_left_ > 0 && --stones_left_ == 0) {
    start_period();
  }
  left_ = std::max(left_, 0.0);
}

std::optional<Clock> PlayerClock::for_next_move() const {
  if (!running_) {
    return std::nullopt;
  }
  Clock clock{.remaining = left_, .moves_to_go = stones_left_};
  if (!has_periods()) {
    clock.increment = settings_.period;
  } else if (stones_left_ == 0) {
    // Main time runs over into the first period, so each move has its share of one as well.
    clock.increment = settings_.period / settings_.stones;
    clock.remaining += clock.increment;
  }
  if (client_rounds_) {
    clock.remaining -= std::min(0.1 * clock.remaining, 0.5);
  }
  return clock;
}

}  // namespace outflank::gtp
