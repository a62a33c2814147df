// Settings and events that concern the whole process.
#pragma once

namespace outflank {

// Makes the standard streams pass UTF-8 unchanged, and makes a limit on the size of files fail a
// write, as a full disk does. Only main() calls it: a library leaves these things to its host.
void prepare_process();

// Ends the process as a write that nobody reads does, unless survive_broken_pipes() was called.
void raise_broken_pipe();

}  // namespace outflank
