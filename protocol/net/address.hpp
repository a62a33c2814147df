// A network address as users type it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace outflank {

struct Address {
  std::string host;
  std::uint16_t port;

  std::string text() const;
};

// "HOST:PORT" or "[IPV6]:PORT"; without a host, loopback. Throws Error.
Address parse_address(std::string_view text);

}  // namespace outflank
