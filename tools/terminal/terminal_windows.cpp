#include <windows.h>

#include "book/io/system_windows.hpp"
#include "tools/terminal/terminal.hpp"

namespace outflank {
namespace {

constinit DWORD usual_keyboard = 0;  // It is global because a process has only one console.

}  // namespace

// A console knows the sequences only once it is asked to.
bool can_redraw(Stream stream) {
  DWORD mode = 0;
  return is_terminal(stream) && ::GetConsoleMode(handle_of(stream), &mode) != FALSE &&
         ::SetConsoleMode(handle_of(stream), mode | ENABLE_PROCESSED_OUTPUT |
                                                 ENABLE_VIRTUAL_TERMINAL_PROCESSING) != FALSE;
}

bool shows_unicode() {
  return ::GetConsoleOutputCP() == CP_UTF8;
}

WindowSize window_size(Stream stream) {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (::GetConsoleScreenBufferInfo(handle_of(stream), &screen) == FALSE) {
    return {};
  }
  const SMALL_RECT& window = screen.srWindow;
  return {window.Right - window.Left + 1, window.Bottom - window.Top + 1};
}

void take_raw_keys() {
  ::GetConsoleMode(handle_of(Stream::kInput), &usual_keyboard);
  ::SetConsoleMode(handle_of(Stream::kInput), (usual_keyboard | ENABLE_PROCESSED_INPUT) &
                                                  ~(ENABLE_LINE_INPUT | ENABLE_ECHO_INPUT));
}

void restore_keyboard() {
  ::SetConsoleMode(handle_of(Stream::kInput), usual_keyboard);
}

void suspend_job() {}  // Windows has no such thing.

}  // namespace outflank
