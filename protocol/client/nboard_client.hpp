// The client's side of the NBoard protocol.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "book/games/formats/ggf.hpp"
#include "protocol/client/engine_spec.hpp"

namespace outflank::match {

// Commands, with their line ends.
std::string nboard_set_game(const Game& game, const std::optional<TimeControl>& clock = {});
std::string nboard_move(Move move, const MoveNote& note = {});

// What follows "===". Throws EngineFault if it names no move.
NotedMove read_nboard_move(std::string_view text);

}  // namespace outflank::match
