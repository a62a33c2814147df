// The TCP server. One thread owns every connection, and keeps reading while the engines search.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "protocol/net/address.hpp"
#include "protocol/session/service.hpp"

namespace outflank {

// Where a server may listen.
enum class Reach : std::uint8_t { kLoopback, kAnywhereWithToken, kAnywhere };

struct ServerConfig {
  Address address;
  bool any_port_will_do = false;  // If that one is taken.
  Reach reach = Reach::kAnywhereWithToken;
  std::size_t max_connections;
  double idle_seconds;
};

// Calls `ready` with the real address, and returns after SIGTERM or Ctrl-C, once what was in hand
// is answered. Throws Error if it cannot start.
void serve(const ServerConfig& config, ServiceConfig service,
           const std::function<void(const Address&)>& ready);

}  // namespace outflank
