// A socket with a buffer in each direction. It knows nothing of what the bytes mean.
// It is all in the header so that Asio is compiled once, with the server.
#pragma once

#include <utility>  // Boost 1.74 needs it first.

#include <array>
#include <boost/asio/ip/tcp.hpp>
#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace outflank::tcp {

using Socket = boost::asio::ip::tcp::socket;
using SocketError = boost::system::error_code;
using Time = std::chrono::steady_clock;

class Channel : public std::enable_shared_from_this<Channel> {
 public:
  explicit Channel(Socket socket) : socket_(std::move(socket)) {}

  // `on_change` is called when input comes or ends, when there is room to write again, and when
  // the socket fails. It is never called from within a call to the channel, nor after close().
  void start(std::function<void()> on_change) {
    on_change_ = std::move(on_change);
    SocketError ignored;
    socket_.non_blocking(true, ignored);
    socket_.set_option(boost::asio::ip::tcp::no_delay(true), ignored);
    socket_.set_option(Socket::keep_alive(true), ignored);
    // A reset shows here even while nothing is being read or written.
    socket_.async_wait(Socket::wait_error, [self = shared_from_this()](SocketError) {
      if (self->is_open()) {
        self->close();
        self->on_change_();
      }
    });
  }

  bool is_open() const { return socket_.is_open(); }
  bool input_ended() const { return inflow_ == Inflow::kEnded; }
  std::string_view input() const { return input_; }
  std::size_t unsent() const { return output_.size(); }
  Time::time_point last_active() const { return last_active_; }

  void consume(std::size_t bytes) { input_.erase(0, bytes); }

  void discard_further_input() {
    if (inflow_ == Inflow::kKept) {
      inflow_ = Inflow::kDiscarded;
    }
  }

  void read_more() {
    if (!is_open() || input_ended() || std::exchange(awaiting_input_, true)) {
      return;
    }
    socket_.async_read_some(boost::asio::buffer(chunk_),
                            [self = shared_from_this()](SocketError failure, std::size_t size) {
                              self->awaiting_input_ = false;
                              if (self->is_open()) {
                                self->take_input(failure, {self->chunk_.data(), size});
                                self->on_change_();
                              }
                            });
  }

  void queue(std::string_view text) { output_ += text; }

  // Sends as much of the queue as the socket takes. A failure closes the channel.
  void flush() {
    if (!is_open() || output_.empty() || awaiting_room_) {
      return;
    }
    SocketError failure;
    const std::size_t sent = socket_.write_some(boost::asio::buffer(output_), failure);
    if (failure && failure != boost::asio::error::would_block) {
      close();
      return;
    }
    output_.erase(0, sent);
    last_active_ = Time::now();
    if (!output_.empty()) {
      awaiting_room_ = true;
      socket_.async_wait(Socket::wait_write, [self = shared_from_this()](SocketError) {
        self->awaiting_room_ = false;
        if (self->is_open()) {
          self->on_change_();
        }
      });
    }
  }

  void end_output() {
    SocketError ignored;
    socket_.shutdown(Socket::shutdown_send, ignored);
  }

  void close() {
    SocketError ignored;
    socket_.close(ignored);
  }

 private:
  enum class Inflow : std::uint8_t { kKept, kDiscarded, kEnded };

  void take_input(SocketError failure, std::string_view bytes) {
    if (failure == boost::asio::error::eof) {
      input_ += inflow_ == Inflow::kKept ? "\n" : "";  // The last line may lack its end.
      inflow_ = Inflow::kEnded;
    } else if (failure) {
      close();
    } else if (inflow_ == Inflow::kKept) {
      input_ += bytes;
      // Half a line is no sign of life, or a byte now and then would hold a place for ever.
      if (bytes.find('\n') != std::string_view::npos) {
        last_active_ = Time::now();
      }
    }
  }

  Socket socket_;
  std::function<void()> on_change_;
  Time::time_point last_active_ = Time::now();

  std::array<char, 4096> chunk_{};
  std::string input_;
  Inflow inflow_ = Inflow::kKept;
  bool awaiting_input_ = false;

  std::string output_;
  bool awaiting_room_ = false;
};

}  // namespace outflank::tcp
