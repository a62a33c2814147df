// Asio's signal_set would not do here. It lets a signal interrupt the system calls of every other
// thread, and it cannot leave a signal ignored, as nohup asks.
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>

#include "tools/terminal/signals.hpp"

namespace outflank {
namespace {

// A signal handler takes no context, so the pipe to the watching thread has to be global.
constinit std::atomic<int> interrupt_write_end{-1};

void forward_interrupt(int signal) {
  const int saved_errno = errno;
  const auto byte = static_cast<char>(signal);
  [[maybe_unused]] const auto written = write(interrupt_write_end.load(), &byte, 1);
  errno = saved_errno;
}

void handle_interrupts_with(void (*handler)(int)) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    if (const bool under_nohup = signal == SIGHUP && action.sa_handler == SIG_IGN; !under_nohup) {
      action.sa_handler = handler;
      action.sa_flags = SA_RESTART;
      sigaction(signal, &action, nullptr);
    }
  }
}

}  // namespace

void forward_signals_to(const File& pipe) {
  interrupt_write_end = pipe.number();
  handle_interrupts_with(forward_interrupt);
}

void restore_signals() {
  handle_interrupts_with(SIG_DFL);
  interrupt_write_end = -1;
}

void end_by_signal(int signal) {
  restore_signals();
  std::raise(signal);
}

}  // namespace outflank
