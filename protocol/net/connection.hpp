// One client's life on the server: joins its channel to a stream, and decides when it ends.
// It is all in the header so that Asio is compiled once, with the server.
#pragma once

#include <utility>  // Boost 1.74 needs it first.

#include <algorithm>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "protocol/dialects/byte_stream.hpp"
#include "protocol/json/codec.hpp"
#include "protocol/json/limits.hpp"
#include "protocol/net/channel.hpp"
#include "protocol/net/http/byte_stream.hpp"

namespace outflank::tcp {

class Connection : public std::enable_shared_from_this<Connection> {
 public:
  struct Terms {
    ClientId id;
    Time::duration idle_time;
    std::optional<Error> refusal;  // It is only here to be told this.
    std::function<void()> on_close;
  };

  Connection(Socket socket, Service& service, Terms terms)
      : timer_(socket.get_executor()),
        channel_(std::make_shared<Channel>(std::move(socket))),
        service_(service),
        terms_(std::move(terms)) {}

  void start() {
    channel_->start([weak = weak_from_this()] {
      if (const auto self = weak.lock()) {
        self->pump();
      }
    });
    set_timer();
    channel_->read_more();
  }

  // Takes no more input, and closes once what it has is answered.
  void wind_down() {
    if (phase_ == Phase::kTalking) {
      phase_ = Phase::kWindingDown;
      channel_->discard_further_input();
      pump();
    } else if (phase_ == Phase::kLingering) {
      linger(kShortLinger);
    }
  }

  // Stops its searches, too.
  void close() {
    if (std::exchange(phase_, Phase::kClosed) == Phase::kClosed) {
      return;
    }
    const auto keep_alive = shared_from_this();
    stream_.reset();
    channel_->close();
    timer_.cancel();
    terms_.on_close();
  }

 private:
  // A connection only moves down this list, and may skip phases.
  enum class Phase : std::uint8_t {
    kTalking,
    kWindingDown,  // The server is shutting down.
    // All has been said. Closing on unread input would reset the connection, and the client could
    // lose our last words. So its input is discarded for a while first.
    kLingering,
    kClosed,
  };

  // Past either, the client is not read until it has caught up.
  static constexpr std::size_t kMaxUnreadBytes = 2 * kMaxHttpHeaderBytes;
  static constexpr std::size_t kMaxUnsentBytes = std::size_t{64} << 10;
  // Searches that it has already asked for go on adding to its output. Past this it is dropped.
  static constexpr std::size_t kMaxBacklogBytes = std::size_t{8} << 20;

  static constexpr auto kTimeToAuthorise = std::chrono::seconds(10);
  static constexpr auto kTimeToBeRefused = std::chrono::seconds(2);
  static constexpr auto kTimeBetweenFillers = std::chrono::seconds(1);
  static constexpr std::chrono::milliseconds kLinger{5000};
  static constexpr std::chrono::milliseconds kShortLinger{200};  // While others wait for it.

  bool is_conversing() const { return phase_ < Phase::kLingering; }
  bool owes_answer() const { return stream_ && stream_->busy(); }

  bool expects_more() const {
    return phase_ == Phase::kTalking && !channel_->input_ended() && !(stream_ && stream_->over());
  }

  void send(std::string_view text) {
    if (const std::string early = std::exchange(sent_early_, {}); text.starts_with(early)) {
      text.remove_prefix(early.size());
    }
    channel_->queue(text);
    if (!std::exchange(pump_due_, true)) {
      pump_after(1);
    }
  }

  // In each round, whatever other clients have ready is served first.
  void pump_after(int rounds) {
    boost::asio::post(timer_.get_executor(), [self = shared_from_this(), rounds] {
      if (rounds > 1) {
        self->pump_after(rounds - 1);
      } else {
        self->pump();
      }
    });
  }

  // Moves whatever can move, in both directions, and then sees whether the phase has ended.
  void pump() {
    exchange_bytes();
    const bool all_is_said = !owes_answer() && channel_->unsent() == 0 && !expects_more();
    if (!channel_->is_open() || channel_->unsent() > kMaxBacklogBytes ||
        (all_is_said && channel_->input_ended())) {
      close();
      return;
    }
    if (all_is_said && is_conversing()) {
      linger(phase_ == Phase::kWindingDown || terms_.refusal ? kShortLinger : kLinger);
    } else if (channel_->input_ended() && next_filler_ == kNever) {
      next_filler_ = Time::now();
      set_timer();
    }
    if (channel_->input().size() < kMaxUnreadBytes) {
      channel_->read_more();
    }
  }

  void exchange_bytes() {
    pump_due_ = true;
    channel_->flush();
    while (is_conversing() && channel_->is_open() && feed()) {
      // In a crowd, writing costs more than a brief search does. So what a command says before
      // its search lets the answer catch up, and both go out in one write.
      if (owes_answer() && channel_->unsent() > 0) {
        pump_after(2);
        return;
      }
      channel_->flush();
    }
    pump_due_ = false;
  }

  // Returns whether the stream took anything.
  bool feed() {
    if (!stream_ && !open_stream()) {
      return false;
    }
    std::size_t total = 0;
    while (channel_->unsent() < kMaxUnsentBytes) {
      const std::size_t taken = stream_->consume(channel_->input().substr(total));
      if (taken == 0) {
        break;
      }
      total += taken;
    }
    channel_->consume(total);
    return total > 0;
  }

  bool open_stream() {
    const std::optional<bool> is_http = http::begins_like_http(channel_->input());
    if (is_http) {
      const Client client{service_, terms_.id, [this](std::string_view text) { send(text); }};
      stream_ = *is_http ? http::make_stream(client, terms_.refusal)
                         : make_line_stream(client, terms_.refusal);
    }
    return is_http.has_value();
  }

  // A client that has only finished asking looks just like one that has gone. Only the second
  // answers data with a reset, and the first may leave at any time.
  void send_filler() {
    next_filler_ = Time::now() + kTimeBetweenFillers;
    if (owes_answer() && channel_->unsent() == 0) {
      const Filler text = stream_->filler();
      channel_->queue(sent_early_.empty() ? std::string_view(text.opening) : text.padding);
      sent_early_ = text.opening;
      pump();
    }
  }

  void linger(Time::duration time) {
    phase_ = Phase::kLingering;
    linger_until_ = std::min(linger_until_, Time::now() + time);
    channel_->discard_further_input();
    channel_->consume(channel_->input().size());
    channel_->end_output();
    set_timer();
  }

  Time::time_point deadline() const {
    if (phase_ == Phase::kLingering) {
      return linger_until_;
    }
    const bool waits_for_us = owes_answer() && channel_->unsent() == 0;
    const Time::time_point idle =
        (waits_for_us ? Time::now() : channel_->last_active()) + terms_.idle_time;
    if (terms_.refusal) {
      return std::min(idle, opened_ + kTimeToBeRefused);
    }
    const bool authorised = stream_ ? stream_->authorised() : service_.config().token.empty();
    return authorised ? idle : std::min(idle, opened_ + kTimeToAuthorise);
  }

  // Activity does not touch the timer, which finds out when it fires.
  void set_timer() {
    timer_.expires_at(std::min(deadline(), next_filler_));
    timer_.async_wait([self = shared_from_this()](SocketError cancelled) {
      if (!cancelled && self->phase_ != Phase::kClosed) {
        self->on_timer();
      }
    });
  }

  void on_timer() {
    if (deadline() <= Time::now()) {
      time_out();
      return;
    }
    if (next_filler_ <= Time::now()) {
      send_filler();
    }
    if (phase_ != Phase::kClosed) {
      set_timer();
    }
  }

  void time_out() {
    if (!terms_.refusal || !is_conversing()) {
      close();
      return;
    }
    // It has not shown its protocol, and still hears why it is turned away.
    channel_->queue(json::error_reply(json::kNoId, *terms_.refusal) + '\n');
    channel_->flush();
    linger(kShortLinger);
  }

  static constexpr Time::time_point kNever = Time::time_point::max();

  boost::asio::steady_timer timer_;
  const std::shared_ptr<Channel> channel_;
  Service& service_;
  const Terms terms_;
  std::unique_ptr<ByteStream> stream_;  // None until the first bytes show the protocol.

  Phase phase_ = Phase::kTalking;
  bool pump_due_ = false;   // It is running or has been posted, so output needs no other.
  std::string sent_early_;  // A filler's opening, until the next output.

  const Time::time_point opened_ = Time::now();
  Time::time_point next_filler_ = kNever;
  Time::time_point linger_until_ = kNever;
};

}  // namespace outflank::tcp
