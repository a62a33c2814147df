// The TCP server. One thread owns every connection, and keeps reading while the engines search.
#pragma once

#include <cstddef>
#include <functional>

#include "protocol/net/address.hpp"
#include "protocol/session/service.hpp"

namespace outflank {

struct ServerConfig {
  Address address;
  bool allow_open_access = false;  // Beyond loopback without a token.
  std::size_t max_connections;
  double idle_seconds;
};

// Calls `ready` with the real address, and returns after SIGTERM or Ctrl-C, once what was in hand
// is answered. Throws Error if it cannot start.
void serve(const ServerConfig& config, ServiceConfig service,
           const std::function<void(const Address&)>& ready);

}  // namespace outflank
