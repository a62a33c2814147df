// Playing on the full screen, where keys are heard while the computer thinks.
#pragma once

#include <stop_token>

#include "tools/play/table.hpp"

namespace outflank::play {

// Until the player quits or `stop` is requested. False if the terminal went away instead.
bool play_on_screen(Table& table, const std::stop_token& stop);

}  // namespace outflank::play
