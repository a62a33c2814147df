// Waiting for input from a pipe or a terminal, in a way that a signal can end.
#pragma once

#include <chrono>
#include <stdexcept>

#include "book/io/file.hpp"

namespace outflank {

// It is not an Error, since nothing is wrong with the input.
class WaitStopped : public std::runtime_error {
 public:
  explicit WaitStopped(int signal) : std::runtime_error("stopped by a signal"), signal_(signal) {}

  int signal() const { return signal_; }

 private:
  int signal_;
};

// As File::wait_for_input(), but it throws WaitStopped while waits are stopped.
bool wait_unless_stopped(const File& input, std::chrono::milliseconds patience);

// Ends every wait in the process, now and until it is called with 0. Any thread may call it.
void stop_waits(int signal);

}  // namespace outflank
