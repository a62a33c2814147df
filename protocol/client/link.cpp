#include "protocol/client/link.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>

#include "book/io/text.hpp"
#include "protocol/net/dial.hpp"
#include "protocol/net/token.hpp"
#include "protocol/session/log.hpp"

namespace outflank::match {
namespace {

constexpr std::size_t kReadBytes = 16 << 10;
constexpr int kReadsToEmptyAPipe = 4;
constexpr std::size_t kQuotedLineBytes = 200;

bool should_retry() {
  return errno == EAGAIN || errno == EINTR;
}

}  // namespace

Link::Link(const EngineSpec& spec, double timeout, const StopSignal& stop, EngineLog* log)
    : name_(spec.name), timeout_(timeout), stop_(stop), log_(log) {
  if (spec.command.empty()) {
    connect_to(spec.address);
  } else {
    process_ = std::make_unique<ChildProcess>(spec.command, spec.folder, streams_);
    streams_.input.make_nonblocking();
    streams_.output.make_nonblocking();
    streams_.errors.make_nonblocking();
  }
  if (!spec.token_file.empty()) {
    // Not through request(), which logs what it sends.
    streams_.input.write_all(fmt::format("auth {}\n", read_token(spec.token_file)));
  }
}

Link::~Link() {
  process_.reset();
  for (int reads = 0; reads < kReadsToEmptyAPipe && copy_errors(); ++reads) {
  }
}

void Link::connect_to(const std::string& address) {
  if (address.find(':') == address.npos) {
    throw EngineFault(Fault::kCrash, "has no port: expected tcp://HOST:PORT");
  }
  try {
    streams_.output = dial(parse_address(address),
                           [this](const Descriptor& socket) { return wait_for(socket, POLLOUT); });
  } catch (const Error& cause) {
    throw EngineFault(Fault::kCrash, std::string("could not be reached: ") + cause.what());
  }
  streams_.input = Descriptor(fcntl(streams_.output.get(), F_DUPFD_CLOEXEC, 0));
}

void Link::request(std::string_view lines, std::optional<double> seconds) {
  if (logging::enabled(logging::Level::kDebug)) {
    logging::debug(fmt::format("{} < {}", name_, trim(lines)));
  }
  seconds_allowed_ = seconds.value_or(timeout_);
  overdue_ = false;
  reply_bytes_ = 0;
  last_line_.clear();
  since_request_ = {};
  while (!lines.empty()) {
    const ssize_t written = write(streams_.input.get(), lines.data(), lines.size());
    if (written >= 0) {
      lines.remove_prefix(static_cast<std::size_t>(written));
    } else if (!should_retry()) {
      report_crash();
    } else if (!wait_for(streams_.input, POLLOUT)) {
      report_hang();
    }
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
  if (!wait_for(streams_.output, POLLIN)) {
    return false;
  }
  std::array<char, kReadBytes> bytes;
  const ssize_t count = read(streams_.output.get(), bytes.data(), bytes.size());
  if (count > 0) {
    received_.append(bytes.data(), static_cast<std::size_t>(count));
    reply_bytes_ += static_cast<std::size_t>(count);
  } else if (count == 0 || !should_retry()) {
    report_crash();
  }
  if (reply_bytes_ > kMaxEngineReplyBytes) {
    throw EngineFault(Fault::kFlood, fmt::format("wrote over {} MiB without answering",
                                                 kMaxEngineReplyBytes >> 20));
  }
  if (!process_) {
    // A server that sends a reply in two writes would otherwise wait 40 ms for our acknowledgement.
    const int on = 1;
    setsockopt(streams_.output.get(), IPPROTO_TCP, TCP_QUICKACK, &on, sizeof on);
  }
  return true;
}

// There is always one more look after the time is up, in case it was this process that was late.
bool Link::wait_for(const Descriptor& stream, short event) {
  for (bool waited = false; !overdue_; waited = true) {
    // A child of the engine can keep its pipes open, so their end does not always tell of a crash.
    const bool exited = waited && process_ && process_->has_exited();
    const double seconds_left = seconds_allowed_ - seconds_since_request();
    overdue_ = seconds_left <= 0;
    std::array<pollfd, 3> watched{{{stop_.descriptor(), POLLIN, 0},
                                   {streams_.errors.get(), POLLIN, 0},
                                   {stream.get(), event, 0}}};
    const double wait = exited ? 0 : std::clamp(seconds_left, 0.0, Stopwatch::kReadingInterval);
    poll(watched.data(), watched.size(), static_cast<int>(std::ceil(wait * 1000)));
    if (watched[0].revents != 0) {
      throw Cancelled();
    }
    if (watched[1].revents != 0) {
      copy_errors();
    }
    if (watched[2].revents != 0) {
      return true;
    }
    if (exited) {
      report_crash();
    }
  }
  return false;
}

bool Link::copy_errors() {
  if (!streams_.errors) {
    return false;
  }
  std::array<char, kReadBytes> bytes;
  const ssize_t count = read(streams_.errors.get(), bytes.data(), bytes.size());
  if (count <= 0) {
    if (count == 0 || !should_retry()) {
      streams_.errors = Descriptor();
    }
    return false;
  }
  const std::string_view text(bytes.data(), static_cast<std::size_t>(count));
  if (log_ != nullptr) {
    log_->append(text);
  }
  if (const std::string_view lines = trim(text); !lines.empty()) {
    last_error_line_ = lines.substr(lines.rfind('\n') + 1, kQuotedLineBytes);
  }
  return true;
}

bool Link::hang_up(std::string_view last_words, double seconds) {
  try {
    request(last_words, seconds);
    if (!process_) {
      shutdown(streams_.input.get(), SHUT_WR);
    }
    streams_.input = Descriptor();
    while (read_line_in_time()) {
    }
    return false;
  } catch (const EngineFault& fault) {
    return fault.fault() == Fault::kCrash;
  }
}

void Link::report_crash() {
  std::string what =
      process_ ? process_->describe_exit().value_or("closed its pipe") : "closed the connection";
  for (int reads = 0; reads < kReadsToEmptyAPipe && copy_errors(); ++reads) {
  }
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
