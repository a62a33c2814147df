#include <windows.h>

#include <csignal>
#include <cstdlib>
#include <mutex>

#include "tools/terminal/signals.hpp"

namespace outflank {
namespace {

// A handler takes no context, and runs on a thread of its own.
std::mutex signal_pipe_mutex;
constinit const File* signal_pipe = nullptr;

BOOL WINAPI forward_console_event(DWORD event) {
  const bool is_key = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
  const char signal = is_key ? SIGINT : SIGTERM;
  if (const std::lock_guard lock(signal_pipe_mutex); signal_pipe != nullptr) {
    signal_pipe->write_all({&signal, 1});
  } else {
    return FALSE;
  }
  // When the window closes, the process ends as this returns, or after a few seconds. The command
  // needs those to save its work.
  if (!is_key) {
    ::Sleep(INFINITE);
  }
  return TRUE;
}

void set_signal_pipe(const File* pipe) {
  const std::lock_guard lock(signal_pipe_mutex);
  signal_pipe = pipe;
}

}  // namespace

void forward_signals_to(const File& pipe) {
  set_signal_pipe(&pipe);
  // It is never removed, since removing a handler waits for it to return.
  [[maybe_unused]] static const BOOL kAdded = ::SetConsoleCtrlHandler(forward_console_event, TRUE);
}

void restore_signals() {
  set_signal_pipe(nullptr);
}

void end_by_signal(int signal) {
  std::_Exit(128 + signal);
}

}  // namespace outflank
