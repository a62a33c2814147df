// One client's life on the server: moves bytes between its socket and its stream, and decides when
// the connection ends.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "protocol/dialects/byte_stream.hpp"
#include "protocol/net/socket.hpp"

namespace outflank::tcp {

class Connection : public std::enable_shared_from_this<Connection> {
 public:
  struct Terms {
    ClientId id;
    Time::duration idle_time;
    std::optional<Error> refusal;  // If set, the client is accepted only to be told this.
    std::function<void()> on_close;
  };

  Connection(Socket socket, Service& service, Terms terms)
      : socket_(std::move(socket)), service_(service), terms_(std::move(terms)) {}

  void start();
  void wind_down();  // Takes no more input, and closes once what it has is answered.
  void close();      // Stops its searches, too.

 private:
  // A connection only moves down this list, and may skip states.
  enum class State : std::uint8_t {
    kTalking,
    // The server is shutting down. What has come is answered, and further input is discarded.
    kWindingDown,
    // The client has sent all that it will. It gets fillers while it waits for its answers.
    kInputEnded,
    // All has been said. Closing on unread input would reset the connection, and the client could
    // lose our last words. So its input is discarded for a while first.
    kLingering,
    kClosed,
  };

  // Work that has been handed to the event loop, and must not be handed to it a second time.
  struct Pending {
    bool read = false;
    bool write = false;
    bool pump = false;
  };

  bool owes_answer() const { return stream_ && stream_->busy(); }
  bool waits_for_search() const { return owes_answer() && output_.empty(); }

  void read_more();
  void take_input(SocketError failure, std::string_view bytes);
  bool feed_stream();
  void send(std::string_view text);
  bool flush();
  void pump();
  void pump_after(int rounds);
  bool exchange_bytes();
  void send_filler();
  void linger(Time::duration time);
  Time::time_point deadline() const;
  void set_timer();
  void on_timer();

  Socket socket_;
  boost::asio::steady_timer timer_{socket_.get_executor()};
  Service& service_;
  const Terms terms_;
  std::unique_ptr<ByteStream> stream_;  // None until the first bytes show the protocol.

  State state_ = State::kTalking;
  // When the state next acts: kInputEnded sends a filler, and kLingering closes.
  Time::time_point due_ = Time::time_point::max();
  Pending pending_;
  const Time::time_point opened_ = Time::now();
  Time::time_point last_active_ = opened_;

  std::array<char, 4096> chunk_{};
  std::string input_;
  bool is_in_line_ = false;  // The last line may lack its end.
  std::string output_;
  std::string sent_early_;  // The start of the next output, which a filler has sent already.
};

}  // namespace outflank::tcp
