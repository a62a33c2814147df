// A skill or a level of this program as a player, without a process of its own.
#pragma once

#include <memory>
#include <string_view>

#include "protocol/client/player.hpp"

namespace outflank::match {

// The name is "skill-3" or "level-4". Two of those joined by "+" make a rung between them, which
// draws one of the two for each move. No rung uses a book or a clock, and its random choices follow
// from the opening, so its games are the same on any machine. Throws Error for any other name.
std::unique_ptr<Player> start_rung_player(std::string_view name, StopToken stop);

}  // namespace outflank::match
