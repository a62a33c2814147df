// JSON lines: independent requests, each with exactly one final reply.
#pragma once

#include <memory>

#include "protocol/session/session.hpp"

namespace outflank::json {

std::unique_ptr<Session> make_session(Client client);

inline bool can_open_session(std::string_view line) {
  return line.starts_with('{') || line.starts_with('[');
}

}  // namespace outflank::json
