#include "protocol/net/socket.hpp"

namespace outflank::tcp {

// SO_REUSEADDR means something else here: it would take the port from a running server.
void claim_port(boost::asio::ip::tcp::acceptor& /*acceptor*/) {}

// Our children inherit only the handles that they are given.
void open_privately(Socket& socket, const Endpoint& peer) {
  SocketError ignored;
  socket.open(peer.protocol(), ignored);
}

void acknowledge_at_once(Socket& /*socket*/) {}  // Windows has no such call for one read.

}  // namespace outflank::tcp
