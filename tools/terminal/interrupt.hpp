// Ctrl-C, SIGTERM and SIGHUP as a StopToken.
#pragma once

#include <thread>

#include "book/io/file.hpp"
#include "book/io/waiting.hpp"
#include "engine/rules/stop.hpp"

namespace outflank {

// While one exists, the first signal requests a stop, so that the command can save its work, and
// a second ends the process at once. The first also ends a wait for input, with WaitStopped. Make
// one at a time, on the main thread.
class Interrupt {
 public:
  Interrupt();
  ~Interrupt();  // Restores the default actions.
  Interrupt(const Interrupt&) = delete;
  Interrupt& operator=(const Interrupt&) = delete;

  // Its callbacks run on an ordinary thread, not in the signal handler.
  StopToken token() const { return source_.get_token(); }
  bool requested() const { return source_.stop_requested(); }

  // What a shell expects of an interrupted command: 128 plus the signal, so 130 after Ctrl-C.
  int exit_status() const { return requested() ? 128 + signal_ : 0; }

 private:
  void watch();

  StopSource source_;
  int signal_ = 0;  // Written before the stop is requested.
  Pipe pipe_;
  std::thread watcher_;
};

}  // namespace outflank
