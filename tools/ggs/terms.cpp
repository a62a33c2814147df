#include "tools/ggs/terms.hpp"

#include <algorithm>

namespace outflank::ggs {

std::optional<std::string> Terms::objection_to(const Challenge& challenge) const {
  const auto allows = [](const std::vector<std::string>& list, const std::string& item) {
    return list.empty() || std::ranges::find(list, item) != list.end();
  };
  const GameType& type = challenge.type;
  const auto& [theirs, ours] = challenge.clocks;
  if (!type.is_othello) {
    return "it is an anti game, or on another board";
  }
  if (!allows(opponents, challenge.challenger)) {
    return "--opponent does not name that player";
  }
  if (!allows(types, type.synchro ? "synchro" : (type.komi ? "komi" : "plain"))) {
    return "--type does not allow it";
  }
  if (challenge.rated && !rated.value_or(true)) {
    return "it is rated";
  }
  if (ours.has_periods) {
    return "its main time is not for the whole game";
  }
  if (ours.main < min_clock) {
    return "its clock is below --min-clock";
  }
  if (std::max(theirs.longest, ours.longest) > max_clock) {
    return "its clock is above --max-clock";
  }
  return std::nullopt;
}

}  // namespace outflank::ggs
