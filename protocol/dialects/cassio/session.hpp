// The engine protocol of Cassio. It keeps no game: each search brings its own position.
#pragma once

#include <memory>
#include <string_view>

#include "protocol/session/session.hpp"

namespace outflank::cassio {

inline constexpr std::string_view kPrefix = "ENGINE-PROTOCOL";  // Of every command.

// A first line `cassio` only chooses the dialect, and gets no reply.
std::unique_ptr<Session> make_session(Client client);
bool can_open_session(std::string_view line);

}  // namespace outflank::cassio
