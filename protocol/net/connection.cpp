#include "protocol/net/connection.hpp"

#include <algorithm>

#include "protocol/json/codec.hpp"
#include "protocol/json/limits.hpp"
#include "protocol/net/http/byte_stream.hpp"

namespace outflank::tcp {
namespace {

// Past either size, the client is not read until it has caught up.
constexpr std::size_t kMaxUnreadBytes = 2 * kMaxHttpHeaderBytes;
constexpr std::size_t kMaxUnsentBytes = std::size_t{64} << 10;
// Searches that it has already asked for go on adding to its output. Past this size it is dropped.
constexpr std::size_t kMaxBacklogBytes = std::size_t{8} << 20;

constexpr std::chrono::seconds kTimeToAuthorise{10};
constexpr std::chrono::seconds kTimeToBeRefused{2};
constexpr std::chrono::seconds kTimeBetweenFillers{1};
constexpr std::chrono::milliseconds kLinger{5000};
constexpr std::chrono::milliseconds kShortLinger{200};  // While others wait for it to close.

}  // namespace

void Connection::start() {
  SocketError ignored;
  socket_.non_blocking(true, ignored);
  prepare_for_dialogue(socket_);
  // A reset shows here even while nothing is being read or written.
  socket_.async_wait(Socket::wait_error,
                     [self = shared_from_this()](SocketError) { self->close(); });
  set_timer();
  read_more();
}

void Connection::wind_down() {
  if (state_ == State::kTalking) {
    state_ = State::kWindingDown;
    pump();
  } else if (state_ == State::kLingering) {
    linger(kShortLinger);
  }
}

void Connection::close() {
  if (std::exchange(state_, State::kClosed) == State::kClosed) {
    return;
  }
  const auto keep_alive = shared_from_this();
  stream_.reset();
  SocketError ignored;
  socket_.close(ignored);
  timer_.cancel();
  terms_.on_close();
}

void Connection::read_more() {
  if (state_ == State::kInputEnded || input_.size() >= kMaxUnreadBytes ||
      std::exchange(pending_.read, true)) {
    return;
  }
  socket_.async_read_some(boost::asio::buffer(chunk_),
                          [self = shared_from_this()](SocketError failure, std::size_t size) {
                            self->pending_.read = false;
                            self->take_input(failure, {self->chunk_.data(), size});
                            self->pump();
                          });
}

void Connection::take_input(SocketError failure, std::string_view bytes) {
  if (failure == boost::asio::error::eof && state_ < State::kInputEnded) {
    input_ += state_ == State::kTalking && is_in_line_ ? "\n" : "";
    state_ = State::kInputEnded;
    due_ = Time::now();
    set_timer();
  } else if (failure) {
    close();
  } else if (state_ == State::kTalking) {
    input_ += bytes;
    is_in_line_ = !bytes.ends_with('\n');
    // Only a whole line counts as activity, or a byte now and then would hold a place for ever.
    if (bytes.find('\n') != std::string_view::npos) {
      last_active_ = Time::now();
    }
  }
}

// Returns whether the stream took anything.
bool Connection::feed_stream() {
  if (!stream_) {
    const std::optional<bool> is_http = http::begins_like_http(input_);
    if (!is_http) {
      return false;
    }
    const Client client{service_, terms_.id, [this](std::string_view text) { send(text); }};
    stream_ = (*is_http ? http::make_stream : make_line_stream)(client, terms_.refusal);
  }
  if (output_.size() < kMaxUnsentBytes) {
    stream_->output_has_room();
  }
  std::size_t total = 0;
  for (std::size_t taken = 1; taken > 0 && output_.size() < kMaxUnsentBytes; total += taken) {
    taken = stream_->consume(std::string_view(input_).substr(total));
  }
  input_.erase(0, total);
  return total > 0;
}

void Connection::send(std::string_view text) {
  if (const std::string early = std::exchange(sent_early_, {}); text.starts_with(early)) {
    text.remove_prefix(early.size());
  }
  output_ += text;
  if (!std::exchange(pending_.pump, true)) {
    pump_after(1);
  }
}

// Sends as much of the output as the socket takes. Returns false if the socket has failed.
bool Connection::flush() {
  if (output_.empty() || pending_.write) {
    return true;
  }
  SocketError failure;
  output_.erase(0, socket_.write_some(boost::asio::buffer(output_), failure));
  last_active_ = Time::now();
  if (!output_.empty()) {
    pending_.write = true;
    socket_.async_wait(Socket::wait_write, [self = shared_from_this()](SocketError) {
      self->pending_.write = false;
      self->pump();
    });
  }
  return !failure || failure == boost::asio::error::would_block;
}

// Moves whatever can move, in both directions, and then sees whether the state has ended.
void Connection::pump() {
  if (state_ == State::kClosed) {
    return;
  }
  const bool is_sound = exchange_bytes() && output_.size() <= kMaxBacklogBytes;
  const bool expects_more = state_ == State::kTalking && !(stream_ && stream_->over());
  const bool all_is_said = !owes_answer() && output_.empty() && !expects_more;
  if (!is_sound || (all_is_said && state_ == State::kInputEnded)) {
    close();
    return;
  }
  if (all_is_said && state_ != State::kLingering) {
    linger(state_ == State::kWindingDown || terms_.refusal ? kShortLinger : kLinger);
  }
  read_more();
}

// In each round, whatever other clients have ready is served first.
void Connection::pump_after(int rounds) {
  boost::asio::post(socket_.get_executor(), [self = shared_from_this(), rounds] {
    rounds > 1 ? self->pump_after(rounds - 1) : self->pump();
  });
}

// Returns false if the socket has failed.
bool Connection::exchange_bytes() {
  pending_.pump = true;  // What the stream sends from here needs no further pump.
  while (flush()) {
    if (state_ == State::kLingering || !feed_stream()) {
      pending_.pump = false;
      return true;
    }
    // With many clients, a write costs more than a brief search. So what a command says before
    // its search is held back for a moment, in the hope that the answer can share its write.
    if (owes_answer() && !output_.empty()) {
      pump_after(2);
      return true;
    }
  }
  return false;
}

// A client that has only finished asking looks just like one that has gone. Sending something
// tells them apart, because only one that has gone answers with a reset.
void Connection::send_filler() {
  due_ = Time::now() + kTimeBetweenFillers;
  if (waits_for_search()) {
    const Filler text = stream_->filler();
    output_ = sent_early_.empty() ? std::string_view(text.opening) : text.padding;
    sent_early_ = text.opening;
    pump();
  }
}

void Connection::linger(Time::duration time) {
  const Time::time_point end = Time::now() + time;
  due_ = state_ == State::kLingering ? std::min(due_, end) : end;
  state_ = State::kLingering;
  input_.clear();
  SocketError ignored;
  socket_.shutdown(Socket::shutdown_send, ignored);
  set_timer();
}

// When the connection ends, unless something happens first.
Time::time_point Connection::deadline() const {
  if (state_ == State::kLingering) {
    return due_;
  }
  const Time::time_point idle =
      (waits_for_search() ? Time::now() : last_active_) + terms_.idle_time;
  if (terms_.refusal) {
    return std::min(idle, opened_ + kTimeToBeRefused);
  }
  const bool authorised = stream_ ? stream_->authorised() : service_.config().token.empty();
  return authorised ? idle : std::min(idle, opened_ + kTimeToAuthorise);
}

// Activity does not reset the timer. When the timer fires, it finds that the deadline has moved.
void Connection::set_timer() {
  timer_.expires_at(std::min(deadline(), due_));
  timer_.async_wait([self = shared_from_this()](SocketError cancelled) {
    if (!cancelled && self->state_ != State::kClosed) {
      self->on_timer();
    }
  });
}

void Connection::on_timer() {
  if (deadline() > Time::now()) {
    if (state_ == State::kInputEnded && due_ <= Time::now()) {
      send_filler();
    }
    if (state_ != State::kClosed) {
      set_timer();
    }
  } else if (terms_.refusal && state_ != State::kLingering) {
    // The client has not shown its protocol, and should still hear why it is turned away.
    output_ += json::error_reply(json::kNoId, *terms_.refusal) + '\n';
    flush();
    linger(kShortLinger);
  } else {
    close();
  }
}

}  // namespace outflank::tcp
