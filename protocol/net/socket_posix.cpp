#include <fcntl.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include "protocol/net/socket.hpp"

namespace outflank::tcp {

void claim_port(boost::asio::ip::tcp::acceptor& acceptor) {
  acceptor.set_option(Socket::reuse_address(true));
  ::fcntl(acceptor.native_handle(), F_SETFD, FD_CLOEXEC);  // Or a browser would keep the port.
}

// If this fails, connecting opens the socket again and reports why.
void open_privately(Socket& socket, const Endpoint& peer) {
  SocketError ignored;
#ifdef SOCK_CLOEXEC
  socket.assign(peer.protocol(), ::socket(peer.protocol().family(), SOCK_STREAM | SOCK_CLOEXEC, 0),
                ignored);
#else
  socket.open(peer.protocol(), ignored);
  ::fcntl(socket.native_handle(), F_SETFD, FD_CLOEXEC);
#endif
}

void acknowledge_at_once([[maybe_unused]] Socket& socket) {
#ifdef TCP_QUICKACK
  const int on = 1;
  ::setsockopt(socket.native_handle(), IPPROTO_TCP, TCP_QUICKACK, &on, sizeof on);
#endif
}

}  // namespace outflank::tcp
