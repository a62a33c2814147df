// The xboard protocol, version 2, as Edax adapts it to Othello.
#pragma once

#include <memory>
#include <string_view>

#include "protocol/session/session.hpp"

namespace outflank::xboard {

std::unique_ptr<Session> make_session(Client client);
bool can_open_session(std::string_view line);

}  // namespace outflank::xboard
