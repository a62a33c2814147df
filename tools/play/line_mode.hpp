// Playing one command a line, in plain text: for pipes, scripts and screen readers.
#pragma once

#include <string>

#include "engine/rules/stop.hpp"
#include "tools/play/session.hpp"

namespace outflank::play {

// The cells with their marks and coordinates. `setup` reads it back.
std::string plain_diagram(const View& view);

void print_reports(PlaySession& session);

// Until the input ends, the player quits or `stop` is requested. Each line is read only once the
// computer has answered the one before, so a script always plays the same game.
void play_by_lines(PlaySession& session, const StopToken& stop);

}  // namespace outflank::play
