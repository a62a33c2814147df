// Waiting for input from a pipe or a terminal, in a way that a signal can end.
#pragma once

#include <atomic>
#include <chrono>
#include <optional>
#include <stdexcept>

#include "book/io/descriptor.hpp"

namespace outflank {

// No Error, since nothing is wrong with the input.
class WaitStopped : public std::runtime_error {
 public:
  explicit WaitStopped(int signal) : std::runtime_error("stopped by a signal"), signal_(signal) {}

  int signal() const { return signal_; }

 private:
  int signal_;
};

// Whether something came within the time, be it only the end of the input. Throws WaitStopped.
bool wait_for_input(const Descriptor& input, std::optional<std::chrono::milliseconds> patience);

// Like a signal, it acts on the whole process. Make one at a time.
class WaitStopper {
 public:
  WaitStopper();
  ~WaitStopper();

  void stop(int signal);  // Ends every wait, now and while this object lives. From any thread.

 private:
  friend bool wait_for_input(const Descriptor&, std::optional<std::chrono::milliseconds>);

  Pipe pipe_;
  std::atomic<int> signal_{0};
};

}  // namespace outflank
