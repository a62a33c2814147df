#include "protocol/net/address.hpp"

#include "book/io/text.hpp"

namespace outflank {

std::string Address::text() const {
  const bool is_ipv6 = host.find(':') != std::string::npos;
  return (is_ipv6 ? "[" + host + "]" : host) + ":" + std::to_string(port);
}

Address parse_address(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  std::string_view host = colon == std::string_view::npos ? "" : text.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) {
    host = host.substr(1, host.size() - 2);
  }
  const auto port = require_integer(text.substr(colon + 1), "the port of HOST:PORT", 0, UINT16_MAX);
  return {std::string(host.empty() ? "127.0.0.1" : host), static_cast<std::uint16_t>(port)};
}

}  // namespace outflank
