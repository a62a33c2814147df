#include "protocol/net/dial.hpp"

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <cerrno>
#include <memory>
#include <system_error>

namespace outflank {

Descriptor dial(const Address& address,
                const std::function<bool(const Descriptor&)>& wait_until_writable) {
  addrinfo wanted{};
  wanted.ai_socktype = SOCK_STREAM;
  addrinfo* found = nullptr;
  if (const int failure = ::getaddrinfo(address.host.c_str(), std::to_string(address.port).c_str(),
                                        &wanted, &found)) {
    throw Error(ErrorCode::kUnreachable, ::gai_strerror(failure));
  }
  const std::unique_ptr<addrinfo, decltype(&::freeaddrinfo)> candidates(found, &::freeaddrinfo);
  int cause = 0;
  for (const addrinfo* to = found; to != nullptr; to = to->ai_next) {
    Descriptor socket(::socket(to->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
    cause = socket && ::connect(socket.get(), to->ai_addr, to->ai_addrlen) == 0 ? 0 : errno;
    if (cause == EINPROGRESS) {
      cause = ETIMEDOUT;
      if (socklen_t size = sizeof cause; wait_until_writable(socket)) {
        ::getsockopt(socket.get(), SOL_SOCKET, SO_ERROR, &cause, &size);
      }
    }
    if (cause == 0) {
      const int on = 1;
      ::setsockopt(socket.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
      ::setsockopt(socket.get(), SOL_SOCKET, SO_KEEPALIVE, &on, sizeof on);
      return socket;
    }
  }
  throw Error(ErrorCode::kUnreachable, std::generic_category().message(cause));
}

}  // namespace outflank
