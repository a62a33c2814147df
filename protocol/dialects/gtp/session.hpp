// GTP version 2, for Othello.
#pragma once

#include <memory>

#include "protocol/session/session.hpp"

namespace outflank::gtp {

std::unique_ptr<Session> make_session(Client client);

}  // namespace outflank::gtp
