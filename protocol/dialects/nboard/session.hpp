// The NBoard protocol, versions 1 and 2.
#pragma once

#include <memory>
#include <string_view>

#include "protocol/session/session.hpp"

namespace outflank::nboard {

std::unique_ptr<Session> make_session(Client client);

// Whether a first line is a command of NBoard's and of no other protocol.
bool can_open_session(std::string_view line);

}  // namespace outflank::nboard
