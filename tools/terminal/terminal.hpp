// The terminal's window and keyboard.
#pragma once

#include "book/io/file.hpp"

namespace outflank {

struct WindowSize {
  int columns = 80;
  int rows = 24;
};

bool can_redraw(Stream stream);  // Whether it is a terminal that knows the ANSI sequences.
bool shows_unicode();
WindowSize window_size(Stream stream);  // The default size, if the system does not know it.

// Keys arrive at once and are not echoed, until restore_keyboard(). Ctrl-C stays a signal.
void take_raw_keys();
void restore_keyboard();

void suspend_job();  // Does what Ctrl-Z usually does. Returns when the shell resumes the program.

}  // namespace outflank
