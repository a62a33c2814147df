// Lines to and from one engine, a child process or a server, with no wait left unbounded.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "engine/rules/error.hpp"
#include "engine/rules/stop.hpp"
#include "protocol/client/engine_log.hpp"
#include "protocol/client/engine_spec.hpp"
#include "protocol/client/fault.hpp"
#include "protocol/client/stopwatch.hpp"
#include "protocol/client/wire.hpp"

namespace outflank::match {

inline constexpr std::size_t kMaxEngineLineBytes = std::size_t{64} << 10;
inline constexpr std::size_t kMaxEngineReplyBytes = std::size_t{4} << 20;

// The most files that a Link keeps open: four pipes, and three files for its event loop.
inline constexpr std::size_t kFilesOfALink = 7;

// Its calls throw EngineFault for a crash, a hang or a flood, and Cancelled after a stop. Drop it
// after either. One thread at a time may call it. The process must have called
// survive_broken_pipes().
class Link {
 public:
  // `timeout` is the seconds that a reply may take. The engine's stderr goes to `log`, if any.
  Link(const EngineSpec& spec, double timeout, StopToken stop, EngineLog* log);
  ~Link();  // Kills the engine or drops the connection.
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;

  // Sends whole lines, and starts the time and the size that the reply is allowed.
  void request(std::string_view lines, std::optional<double> seconds = std::nullopt);
  double seconds_since_request() { return since_request_.seconds(); }

  // Without its line ending. Valid until the next call.
  std::string_view read_line();
  std::optional<std::string_view> read_line_in_time();  // Nothing instead of a hang.

  // Sends any last words and then the end of input. True if the engine then left in time.
  bool hang_up(std::string_view last_words, double seconds);

 private:
  void send(std::string_view lines);
  bool wait_while(const bool& pending);  // False once the time is up.
  bool receive();
  void take_errors(std::string_view text);
  [[noreturn]] void report_crash();
  [[noreturn]] void report_hang() const;

  const std::string name_;
  const double timeout_;
  const StopToken stop_;
  EngineLog* const log_;

  Stopwatch since_request_;
  double seconds_allowed_ = timeout_;
  bool overdue_ = false;
  std::size_t reply_bytes_ = 0;
  bool reading_ = false;  // A read that runs out of time goes on, for the next call to finish.
  bool output_ended_ = false;
  std::array<char, 16 << 10> chunk_{};
  std::string received_;
  std::size_t consumed_ = 0;  // Of received_.
  std::string last_line_;
  std::string last_error_line_;

  const std::unique_ptr<boost::asio::io_context> loop_;
  const std::unique_ptr<Wire> wire_;  // Last, because it reports errors until it is gone.
};

Error cannot_start(const EngineSpec& spec, const EngineFault& fault);

}  // namespace outflank::match
