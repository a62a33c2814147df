#include "tools/terminal/interrupt.hpp"

#include <chrono>

#include "book/io/waiting.hpp"
#include "tools/terminal/signals.hpp"

namespace outflank {
namespace {

// `timeout` signals a command and then its process group. Signals this close count as one.
constexpr std::chrono::milliseconds kRepeatedSignalGap{200};

}  // namespace

Interrupt::Interrupt() : watcher_([this] { watch(); }) {
  forward_signals_to(pipe_.writer);
}

Interrupt::~Interrupt() {
  restore_signals();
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
      end_by_signal(signal);
    }
  }
}

}  // namespace outflank
