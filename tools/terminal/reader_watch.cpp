#include "tools/terminal/reader_watch.hpp"

#include <chrono>
#include <thread>

#include "book/io/file.hpp"
#include "book/io/process.hpp"

namespace outflank {

// Nothing can end the thread's wait, so it is left to end with the process.
ReaderWatch::ReaderWatch() {
  std::thread([watch = std::weak_ptr(lifetime_)] {
    if (wait_for_reader_to_leave() && !is_terminal(Stream::kOutput)) {
      // A command that has just written its last line to `head` gets this long to end by itself.
      std::this_thread::sleep_for(std::chrono::milliseconds(500));
      if (!watch.expired()) {
        raise_broken_pipe();
      }
    }
  }).detach();
}

}  // namespace outflank
