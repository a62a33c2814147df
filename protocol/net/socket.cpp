#include "protocol/net/socket.hpp"

#include "engine/rules/error.hpp"

namespace outflank::tcp {

Socket dial(EventLoop& loop, const Address& address, double seconds, const StopToken& stop) {
  constexpr std::chrono::milliseconds kTimeBetweenChecks{50};
  SocketError failure;
  for (const auto& entry : boost::asio::ip::tcp::resolver(loop).resolve(
           address.host, std::to_string(address.port), failure)) {
    Socket socket(loop);
    open_privately(socket, entry.endpoint());
    bool connecting = true;
    socket.async_connect(entry.endpoint(), [&](SocketError outcome) {
      const bool given_up = outcome == boost::asio::error::operation_aborted;
      failure = given_up ? boost::asio::error::timed_out : outcome;
      connecting = false;
    });
    const auto deadline = Time::now() + std::chrono::duration<double>(seconds);
    while (connecting) {
      loop.run_for(kTimeBetweenChecks);
      loop.restart();
      if (connecting && (Time::now() > deadline || stop.stop_requested())) {
        socket.cancel();
      }
    }
    if (!failure) {
      prepare_for_dialogue(socket);
      return socket;
    }
  }
  throw Error(ErrorCode::kUnreachable, failure.message());
}

void prepare_for_dialogue(Socket& socket) {
  SocketError ignored;
  socket.set_option(boost::asio::ip::tcp::no_delay(true), ignored);
  socket.set_option(Socket::keep_alive(true), ignored);
}

}  // namespace outflank::tcp
