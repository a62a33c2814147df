// The engine's own clock under xboard's time controls. Times are seconds.
#pragma once

#include <optional>
#include <string_view>

#include "engine/request.hpp"

namespace outflank::xboard {

// It runs by itself, because `time` may never come.
class EngineClock {
 public:
  EngineClock() = default;  // No limit.
  // From the arguments of `level`: "MOVES MINUTES[:SECONDS] INCREMENT". Throws Error.
  static EngineClock for_game(std::string_view text);
  static EngineClock for_each_move(double seconds);

  const std::optional<Clock>& now() const { return now_; }
  void reset() { now_ = full_; }
  void set_left(double seconds);
  void spend(double seconds);  // On one move.

 private:
  EngineClock(Clock full, bool is_per_move) : full_(full), now_(full), is_per_move_(is_per_move) {}

  std::optional<Clock> full_;
  std::optional<Clock> now_;
  bool is_per_move_ = false;
};

}  // namespace outflank::xboard
