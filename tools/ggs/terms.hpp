// Which challenges the client takes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/ggs/events.hpp"

namespace outflank::ggs {

struct Terms {
  std::vector<std::string> opponents{};  // Anybody if empty.
  std::vector<std::string> types{};      // Of "plain", "synchro" and "komi". All if empty.
  std::optional<bool> rated{};           // Without it, the account's own setting holds.
  double min_clock = 5;                  // Seconds of our main time.
  double max_clock = 3600;               // Seconds that either player may take in all.

  // Why the challenge is declined, or nothing if it is taken.
  std::optional<std::string> objection_to(const Challenge& challenge) const;
};

}  // namespace outflank::ggs
