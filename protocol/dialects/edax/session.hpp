// Edax's console: a prompt, a command, its output, and the next prompt.
#pragma once

#include <memory>
#include <string_view>

#include "protocol/session/session.hpp"

namespace outflank::edax {

// The first prompt comes with the first line. If that line is `edax`, nothing else does.
std::unique_ptr<Session> make_session(Client client);

// Whether a first line is a command of the console and of no other protocol's greeting.
bool can_open_session(std::string_view line);

}  // namespace outflank::edax
