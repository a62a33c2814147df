// One TCP connection: moves bytes between a socket and a conversation, with both ends bounded.
// It is all in the header so that Asio is compiled once, with the server.
#pragma once

#include <utility>  // Boost 1.74 needs it first.

#include <array>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "protocol/conversation.hpp"
#include "protocol/http/conversation.hpp"
#include "protocol/limits.hpp"

namespace outflank::tcp {

using Socket = boost::asio::ip::tcp::socket;
using ErrorCode = boost::system::error_code;
using Time = std::chrono::steady_clock;

class Connection : public std::enable_shared_from_this<Connection> {
 public:
  struct Terms {
    ClientId id;
    Time::duration idle_time;
    std::optional<InputError> refusal;  // It is only here to be told this.
    std::function<void()> on_close;
  };

  Connection(Socket socket, Service& service, Terms terms)
      : socket_(std::move(socket)),
        timer_(socket_.get_executor()),
        service_(service),
        terms_(std::move(terms)) {}

  void start() {
    ErrorCode ignored;
    socket_.non_blocking(true, ignored);
    socket_.set_option(boost::asio::ip::tcp::no_delay(true), ignored);
    socket_.set_option(Socket::keep_alive(true), ignored);
    // A reset shows here even while nothing is being read or written.
    socket_.async_wait(Socket::wait_error,
                       [self = shared_from_this()](ErrorCode) { self->close(); });
    watch_deadline();
    read();
  }

  // Takes no more input, and closes once what it has is answered.
  void wind_down() {
    winding_down_ = true;
    pump();
  }

  // Stops its searches, too.
  void close() {
    if (std::exchange(closed_, true)) {
      return;
    }
    const auto keep_alive = shared_from_this();
    conversation_.reset();
    ErrorCode ignored;
    socket_.close(ignored);
    timer_.cancel();
    terms_.on_close();
  }

 private:
  // Past either, the client is not read until it has caught up.
  static constexpr std::size_t kMaxUnreadBytes = 2 * kMaxHttpHeaderBytes;
  static constexpr std::size_t kMaxUnsentBytes = std::size_t{64} << 10;
  // Searches that it has already asked for go on adding to its output. Past this it is dropped.
  static constexpr std::size_t kMaxBacklogBytes = std::size_t{8} << 20;

  static constexpr auto kTimeToAuthorise = std::chrono::seconds(10);
  static constexpr auto kTimeToBeRefused = std::chrono::seconds(2);
  static constexpr auto kLingerTime = std::chrono::seconds(5);
  static constexpr auto kLastLingerTime = std::chrono::milliseconds(100);

  void read() {
    if (reading_ || peer_finished_ || input_.size() >= kMaxUnreadBytes) {
      return;
    }
    reading_ = true;
    socket_.async_read_some(boost::asio::buffer(chunk_),
                            [self = shared_from_this()](ErrorCode failure, std::size_t size) {
                              self->reading_ = false;
                              self->take_input(failure, {self->chunk_.data(), size});
                            });
  }

  void take_input(ErrorCode failure, std::string_view bytes) {
    peer_finished_ = failure == boost::asio::error::eof;
    if (failure && !peer_finished_) {
      close();
      return;
    }
    if (!winding_down_ && !linger_until_) {
      input_ += peer_finished_ ? "\n" : bytes;  // The last line may lack its end.
      // Half a line is no sign of life, or a byte now and then would hold a place for ever.
      if (bytes.find('\n') != std::string_view::npos) {
        last_active_ = Time::now();
      }
    }
    pump();
  }

  void send(std::string_view text) {
    if (const std::string_view early = std::exchange(sent_early_, {}); text.starts_with(early)) {
      text.remove_prefix(early.size());
    }
    output_ += text;
    if (!std::exchange(pump_due_, true)) {
      boost::asio::post(socket_.get_executor(), [self = shared_from_this()] { self->pump(); });
    }
  }

  // Moves whatever can move, in both directions.
  void pump() {
    pump_due_ = true;
    do {
      flush();
    } while (!closed_ && !linger_until_ && feed());
    pump_due_ = false;
    if (output_.size() > kMaxBacklogBytes) {
      close();
    }
    if (closed_) {
      return;
    }
    const bool busy = conversation_ && conversation_->busy();
    const bool over = conversation_ && conversation_->over();
    if (output_.empty() && !busy && (over || peer_finished_ || winding_down_ || linger_until_)) {
      hang_up();
    } else if (output_.empty() && busy && peer_finished_ && !std::exchange(probed_, true)) {
      // A client that has only finished asking looks just like one that has gone. Only the second
      // answers data with a reset.
      output_ = sent_early_ = conversation_->probe();
      flush();
    }
    read();
  }

  // Returns whether the conversation took anything.
  bool feed() {
    if (!conversation_ && !open_conversation()) {
      return false;
    }
    std::string_view rest = input_;
    while (output_.size() < kMaxUnsentBytes) {
      const std::size_t taken = conversation_->consume(rest);
      if (taken == 0) {
        break;
      }
      rest.remove_prefix(taken);
    }
    const std::size_t taken = input_.size() - rest.size();
    input_.erase(0, taken);
    return taken > 0;
  }

  bool open_conversation() {
    const std::optional<bool> is_http = http::begins_like_http(input_);
    if (is_http) {
      const Client client{service_, terms_.id, [this](std::string_view text) { send(text); }};
      conversation_ = *is_http ? http::make_conversation(client, terms_.refusal)
                               : make_line_conversation(client, terms_.refusal);
    }
    return is_http.has_value();
  }

  void flush() {
    if (closed_ || output_.empty() || awaiting_room_) {
      return;
    }
    ErrorCode failure;
    const std::size_t sent = socket_.write_some(boost::asio::buffer(output_), failure);
    if (failure && failure != boost::asio::error::would_block) {
      close();
      return;
    }
    output_.erase(0, sent);
    last_active_ = Time::now();
    if (!output_.empty()) {
      awaiting_room_ = true;
      socket_.async_wait(Socket::wait_write, [self = shared_from_this()](ErrorCode) {
        self->awaiting_room_ = false;
        self->pump();
      });
    }
  }

  // Closing on unread input would reset the connection, and the client could lose our last words.
  // So its input is discarded for a while first.
  void hang_up() {
    if (peer_finished_) {
      close();
      return;
    }
    const Time::time_point until = Time::now() + (winding_down_ ? kLastLingerTime : kLingerTime);
    if (!linger_until_ || until < *linger_until_) {
      linger_until_ = until;
      input_.clear();
      ErrorCode ignored;
      socket_.shutdown(Socket::shutdown_send, ignored);
      watch_deadline();
    }
  }

  Time::time_point deadline() const {
    if (linger_until_) {
      return *linger_until_;
    }
    const bool waits_for_us = conversation_ && conversation_->busy() && output_.empty();
    const Time::time_point idle = (waits_for_us ? Time::now() : last_active_) + terms_.idle_time;
    if (terms_.refusal) {
      return std::min(idle, opened_ + kTimeToBeRefused);
    }
    const bool authorised =
        conversation_ ? conversation_->authorised() : service_.config().token.empty();
    return authorised ? idle : std::min(idle, opened_ + kTimeToAuthorise);
  }

  // Activity does not touch the timer, which finds out when it fires.
  void watch_deadline() {
    timer_.expires_at(deadline());
    timer_.async_wait([self = shared_from_this()](ErrorCode cancelled) {
      if (cancelled || self->closed_) {
        return;
      }
      if (self->deadline() <= Time::now()) {
        self->close();
      } else {
        self->watch_deadline();
      }
    });
  }

  Socket socket_;
  boost::asio::steady_timer timer_;
  Service& service_;
  const Terms terms_;
  std::unique_ptr<Conversation> conversation_;

  std::array<char, 4096> chunk_{};
  std::string input_;
  std::string output_;
  std::string_view sent_early_;  // The probe, until the next output.

  const Time::time_point opened_ = Time::now();
  Time::time_point last_active_ = opened_;
  std::optional<Time::time_point> linger_until_;

  bool reading_ = false;
  bool awaiting_room_ = false;
  bool pump_due_ = false;
  bool peer_finished_ = false;
  bool probed_ = false;
  bool winding_down_ = false;
  bool closed_ = false;
};

}  // namespace outflank::tcp
