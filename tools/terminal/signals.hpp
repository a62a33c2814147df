// Requests from outside to end the process, as each system delivers them.
#pragma once

#include "book/io/file.hpp"

namespace outflank {

// From now on, Ctrl-C and its like only write the signal's number to the pipe, as one byte.
void forward_signals_to(const File& pipe);
void restore_signals();
void end_by_signal(int signal);

}  // namespace outflank
