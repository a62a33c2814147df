// Lines to and from one engine, a child process or a server, with no wait left unbounded.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "engine/rules/error.hpp"
#include "protocol/client/child_process.hpp"
#include "protocol/client/engine_log.hpp"
#include "protocol/client/engine_spec.hpp"
#include "protocol/client/fault.hpp"
#include "protocol/client/stop_signal.hpp"
#include "protocol/client/stopwatch.hpp"

namespace outflank::match {

inline constexpr std::size_t kMaxEngineLineBytes = std::size_t{64} << 10;
inline constexpr std::size_t kMaxEngineReplyBytes = std::size_t{4} << 20;

// What a Link keeps open.
inline constexpr std::size_t kFilesOfAProgram = 4;
inline constexpr std::size_t kFilesOfAServer = 2;

// Its calls throw EngineFault for a crash, a hang or a flood, and Cancelled once `stop` is raised.
// One thread at a time may call it. SIGPIPE must be ignored.
class Link {
 public:
  // `timeout` is the seconds that a reply may take. The engine's stderr goes to `log`, if any.
  Link(const EngineSpec& spec, double timeout, const StopSignal& stop, EngineLog* log);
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
  void connect_to(const std::string& address);
  bool wait_for(const Descriptor& stream, short event);  // False once the time is up.
  bool receive();
  bool copy_errors();
  [[noreturn]] void report_crash();
  [[noreturn]] void report_hang() const;

  const std::string name_;
  const double timeout_;
  const StopSignal& stop_;
  EngineLog* const log_;
  ChildStreams streams_;
  std::unique_ptr<ChildProcess> process_;

  Stopwatch since_request_;
  double seconds_allowed_ = timeout_;
  bool overdue_ = false;
  std::size_t reply_bytes_ = 0;
  std::string received_;
  std::size_t consumed_ = 0;  // Of received_.
  std::string last_line_;
  std::string last_error_line_;
};

Error cannot_start(const EngineSpec& spec, const EngineFault& fault);

}  // namespace outflank::match
