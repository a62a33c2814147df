// Plays one game: it checks every move, keeps the clocks and passes for whoever must.
#pragma once

#include <array>
#include <optional>

#include "protocol/client/player.hpp"
#include "tools/match/config.hpp"
#include "tools/match/played_game.hpp"

namespace outflank::match {

struct Contestant {
  Player& player;
  const MoveLimits& limits;
};

// Plays on from the opening in `record`, Black's contestant first in `sides`, until the game is
// over or forfeited. Throws Cancelled.
std::optional<Forfeit> referee_game(GameRecord& record, const std::array<Contestant, 2>& sides,
                                    const MatchConfig& config);

}  // namespace outflank::match
