#include "protocol/client/link.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "book/io/text.hpp"
#include "protocol/net/socket.hpp"
#include "protocol/net/token.hpp"
#include "protocol/session/log.hpp"

namespace outflank::match {
namespace {

constexpr std::size_t kQuotedLineBytes = 200;

class ServerWire final : public Wire {
 public:
  explicit ServerWire(tcp::Socket socket) : socket_(std::move(socket)) {}

  void write_all(std::string_view bytes, Done done) override {
    boost::asio::async_write(socket_, boost::asio::buffer(bytes), std::move(done));
  }

  void read_some(std::span<char> buffer, Done done) override {
    tcp::acknowledge_at_once(socket_);
    socket_.async_read_some(boost::asio::buffer(buffer.data(), buffer.size()), std::move(done));
  }

  void end_input() override {
    tcp::SocketError ignored;
    socket_.shutdown(tcp::Socket::shutdown_send, ignored);
  }

  bool has_exited() const override { return false; }
  std::string describe_end() override { return "closed the connection"; }

 private:
  tcp::Socket socket_;
};

std::unique_ptr<Wire> reach_server(tcp::EventLoop& loop, const std::string& address, double timeout,
                                   const StopToken& stop) {
  if (address.find(':') == address.npos) {
    throw EngineFault(Fault::kCrash, "has no port: expected tcp://HOST:PORT");
  }
  try {
    return std::make_unique<ServerWire>(tcp::dial(loop, parse_address(address), timeout, stop));
  } catch (const Error& cause) {
    if (stop.stop_requested()) {
      throw Cancelled();
    }
    throw EngineFault(Fault::kCrash, std::string("could not be reached: ") + cause.what());
  }
}

}  // namespace

Link::Link(const EngineSpec& spec, double timeout, StopToken stop, EngineLog* log)
    : name_(spec.name),
      timeout_(timeout),
      stop_(std::move(stop)),
      log_(log),
      loop_(std::make_unique<tcp::EventLoop>(1)),
      wire_(spec.command.empty()
                ? reach_server(*loop_, spec.address, timeout, stop_)
                : start_program(*loop_, spec.command, spec.folder,
                                [this](std::string_view text) { take_errors(text); })) {
  if (!spec.token_file.empty()) {
    send(fmt::format("auth {}\n", read_token(spec.token_file)));  // request() would log the token.
  }
}

Link::~Link() = default;

void Link::request(std::string_view lines, std::optional<double> seconds) {
  if (logging::enabled(logging::Level::kDebug)) {
    logging::debug(fmt::format("{} < {}", name_, trim(lines)));
  }
  seconds_allowed_ = seconds.value_or(timeout_);
  overdue_ = false;
  reply_bytes_ = 0;
  last_line_.clear();
  since_request_ = {};
  if (!lines.empty()) {
    send(lines);
  }
}

void Link::send(std::string_view lines) {
  bool writing = true;
  bool failed = false;
  wire_->write_all(lines, [&](std::error_code failure, std::size_t) {
    writing = false;
    failed = static_cast<bool>(failure);
  });
  if (!wait_while(writing)) {
    report_hang();
  }
  if (failed) {
    report_crash();
  }
}

std::string_view Link::read_line() {
  const std::optional<std::string_view> line = read_line_in_time();
  if (!line) {
    report_hang();
  }
  return *line;
}

std::optional<std::string_view> Link::read_line_in_time() {
  std::size_t end = 0;
  while ((end = received_.find('\n', consumed_)) == received_.npos) {
    received_.erase(0, std::exchange(consumed_, 0));
    if (received_.size() > kMaxEngineLineBytes) {
      throw EngineFault(Fault::kFlood,
                        fmt::format("wrote a line of over {} KiB", kMaxEngineLineBytes >> 10));
    }
    if (!receive()) {
      return std::nullopt;
    }
  }
  std::string_view line = std::string_view(received_).substr(consumed_, end - consumed_);
  consumed_ = end + 1;
  if (line.ends_with('\r')) {
    line.remove_suffix(1);
  }
  if (!line.empty()) {
    last_line_ = line.substr(0, kQuotedLineBytes);
  }
  if (logging::enabled(logging::Level::kDebug)) {
    logging::debug(fmt::format("{} > {}", name_, line));
  }
  return line;
}

bool Link::receive() {
  if (output_ended_) {
    report_crash();
  }
  if (!std::exchange(reading_, true)) {
    wire_->read_some(chunk_, [this](std::error_code failure, std::size_t size) {
      reading_ = false;
      output_ended_ = static_cast<bool>(failure);
      received_.append(chunk_.data(), size);
      reply_bytes_ += size;
    });
  }
  if (!wait_while(reading_)) {
    return false;
  }
  if (reply_bytes_ > kMaxEngineReplyBytes) {
    throw EngineFault(Fault::kFlood, fmt::format("wrote over {} MiB without answering",
                                                 kMaxEngineReplyBytes >> 20));
  }
  return true;
}

bool Link::wait_while(const bool& pending) {
  // The last look takes only a few events, since a flood on stderr brings them without end.
  constexpr int kEventsInLastLook = 8;
  while (!overdue_) {
    if (stop_.stop_requested()) {
      throw Cancelled();
    }
    const double seconds = seconds_since_request();
    // A child of the engine can keep its pipes open, so their end does not always tell of a crash.
    // Asking costs a system call, which a quick reply is spared.
    const bool exited = seconds > Stopwatch::kReadingInterval && wire_->has_exited();
    const double seconds_left = seconds_allowed_ - seconds;
    overdue_ = seconds_left <= 0;
    loop_->restart();
    if (exited || overdue_) {
      // The answer may have come in time, while this process was kept from running.
      for (int events = 0; events < kEventsInLastLook && pending; ++events) {
        loop_->poll_one();
      }
    } else {
      loop_->run_one_for(std::chrono::ceil<std::chrono::milliseconds>(
          std::chrono::duration<double>(std::min(seconds_left, Stopwatch::kReadingInterval))));
    }
    if (!pending) {
      return true;
    }
    if (exited) {
      report_crash();
    }
  }
  return false;
}

void Link::take_errors(std::string_view text) {
  if (log_ != nullptr) {
    log_->append(text);
  }
  if (const std::string_view lines = trim(text); !lines.empty()) {
    last_error_line_ = lines.substr(lines.rfind('\n') + 1, kQuotedLineBytes);
  }
}

bool Link::hang_up(std::string_view last_words, double seconds) {
  try {
    request(last_words, seconds);
    wire_->end_input();
    while (read_line_in_time()) {
    }
    return false;
  } catch (const EngineFault& fault) {
    return fault.fault() == Fault::kCrash;
  }
}

void Link::report_crash() {
  std::string what = wire_->describe_end();
  if (const std::string& said = last_error_line_.empty() ? last_line_ : last_error_line_;
      !said.empty()) {
    what += fmt::format(" after '{}'", printable(said, kQuotedLineBytes));
  }
  throw EngineFault(Fault::kCrash, what);
}

void Link::report_hang() const {
  std::string what = fmt::format("did not answer within {:.4g} s", seconds_allowed_);
  if (!last_line_.empty()) {
    what += fmt::format("; its last line was '{}'", printable(last_line_, kQuotedLineBytes));
  }
  throw EngineFault(Fault::kHang, what);
}

Error cannot_start(const EngineSpec& spec, const EngineFault& fault) {
  return {ErrorCode::kEngineFailed, printable(fmt::format("cannot start {} ({}): it {}", spec.name,
                                                          spec.target(), fault.what()))};
}

}  // namespace outflank::match
