// Playing on the full screen, where keys are heard while the computer thinks.
#pragma once

#include "engine/rules/stop.hpp"
#include "tools/play/session.hpp"

namespace outflank::play {

// Until the player quits or `stop` is requested. False if the terminal went away instead.
bool play_on_screen(PlaySession& session, const StopToken& stop);

}  // namespace outflank::play
