#include "tools/terminal/interrupt.hpp"

#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <csignal>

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
  interrupt_write_end = pipe_.writer.get();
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
  interrupt_write_end = -1;
  pipe_.writer.write_all({"\0", 1});  // No signal has this number.
  watcher_.join();
}

int Interrupt::exit_status() const {
  return requested() ? 128 + signal_ : 0;
}

void Interrupt::watch() {
  std::chrono::steady_clock::time_point first_seen;
  for (;;) {
    char signal = 0;
    if (read_some(pipe_.reader.get(), {&signal, 1}).empty() || signal == 0) return;
    const auto now = std::chrono::steady_clock::now();
    if (!requested()) {
      first_seen = now;
      signal_ = signal;
      source_.request_stop();
      waits_.stop(signal);
    } else if (now - first_seen > kRepeatedSignalGap) {
      set_signal_handler(signal, SIG_DFL);
      std::raise(signal);
    }
  }
}

}  // namespace outflank
