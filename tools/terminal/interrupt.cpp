#include "tools/terminal/interrupt.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <system_error>

namespace outflank {
namespace {

constexpr std::array kInterruptSignals{SIGINT, SIGTERM, SIGHUP};

// `timeout` signals a command and then its process group: that is one request, not two.
constexpr std::chrono::milliseconds kRepeatedSignalGap{200};

// A signal handler takes no context, so this one descriptor has to be global.
constinit std::atomic<int> interrupt_write_end{-1};

void forward_interrupt(int signal) {
  const int saved_errno = errno;
  const auto byte = static_cast<char>(signal);
  [[maybe_unused]] const auto written = write(interrupt_write_end.load(), &byte, 1);
  errno = saved_errno;
}

void set_signal_handler(int signal, void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  sigaction(signal, &action, nullptr);
}

}  // namespace

Interrupt::Interrupt() {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  read_end_ = ends[0];
  interrupt_write_end = ends[1];
  for (const int signal : kInterruptSignals) {
    struct sigaction before {};
    sigaction(signal, nullptr, &before);
    if (signal == SIGHUP && before.sa_handler == SIG_IGN) continue;  // Under nohup.
    set_signal_handler(signal, forward_interrupt);
    handled_signals_ |= 1U << signal;
  }
  watcher_ = std::thread([this] { watch(); });
}

Interrupt::~Interrupt() {
  for (const int signal : kInterruptSignals) {
    if ((handled_signals_ >> signal & 1U) != 0) set_signal_handler(signal, SIG_DFL);
  }
  const char quit = 0;
  [[maybe_unused]] const auto written = write(interrupt_write_end.load(), &quit, 1);
  watcher_.join();
  close(interrupt_write_end.exchange(-1));
  close(read_end_);
}

int Interrupt::exit_status() const {
  return requested() ? 128 + signal_ : 0;
}

void Interrupt::watch() {
  std::chrono::steady_clock::time_point first_seen;
  for (;;) {
    char signal = 0;
    const auto count = read(read_end_, &signal, 1);
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0 || signal == 0) return;
    const auto now = std::chrono::steady_clock::now();
    if (!requested()) {
      first_seen = now;
      signal_ = signal;
      source_.request_stop();
    } else if (now - first_seen > kRepeatedSignalGap) {
      set_signal_handler(signal, SIG_DFL);
      std::raise(signal);
    }
  }
}

}  // namespace outflank
