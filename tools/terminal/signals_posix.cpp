// Asio's signal_set would not do here. It lets a signal interrupt the system calls of every other
// thread, and it cannot leave a signal ignored, as nohup asks.
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <chrono>
#include <csignal>

#include "book/io/waiting.hpp"
#include "tools/terminal/interrupt.hpp"
#include "tools/terminal/reader_watch.hpp"

namespace outflank {
namespace {

// `timeout` signals a command and then its process group. Signals this close count as one.
constexpr std::chrono::milliseconds kRepeatedSignalGap{200};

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

Interrupt::Interrupt() : watcher_([this] { watch(); }) {
  interrupt_write_end = pipe_.writer.number();
  handle_interrupts_with(forward_interrupt);
}

Interrupt::~Interrupt() {
  handle_interrupts_with(SIG_DFL);
  interrupt_write_end = -1;
  pipe_.writer.write_all({"\0", 1});  // No signal has this number.
  watcher_.join();
  stop_waits(0);
}

void Interrupt::watch() {
  std::chrono::steady_clock::time_point first_seen;
  for (char signal = 0; pipe_.reader.read_some({&signal, 1}) && signal != 0;) {
    const auto now = std::chrono::steady_clock::now();
    if (!requested()) {
      first_seen = now;
      signal_ = static_cast<unsigned char>(signal);
      source_.request_stop();
      stop_waits(signal_);
    } else if (now - first_seen > kRepeatedSignalGap) {
      handle_interrupts_with(SIG_DFL);
      std::raise(signal);
    }
  }
}

// Nothing can end the thread's wait, so it is left to end with the process.
ReaderWatch::ReaderWatch() {
  std::thread([watch = std::weak_ptr(lifetime_)] {
    if (wait_for_reader_to_leave() && !is_terminal(Stream::kOutput)) {
      // A command that has just written its last line to `head` gets this long to end by itself.
      std::this_thread::sleep_for(std::chrono::milliseconds(500));
      if (!watch.expired()) {
        std::raise(SIGPIPE);
      }
    }
  }).detach();
}

}  // namespace outflank
