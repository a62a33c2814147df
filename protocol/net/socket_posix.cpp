#include <netinet/tcp.h>
#include <sys/socket.h>

#include "protocol/net/socket.hpp"

namespace outflank::tcp {

// If this fails, connecting opens the socket again and reports why.
void open_privately(Socket& socket, const Endpoint& peer) {
  SocketError ignored;
  socket.assign(peer.protocol(), ::socket(peer.protocol().family(), SOCK_STREAM | SOCK_CLOEXEC, 0),
                ignored);
}

void acknowledge_at_once(Socket& socket) {
  const int on = 1;
  ::setsockopt(socket.native_handle(), IPPROTO_TCP, TCP_QUICKACK, &on, sizeof on);
}

}  // namespace outflank::tcp
