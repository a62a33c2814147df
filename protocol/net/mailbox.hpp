// Tasks that other threads leave for the sessions' thread, where there is no event loop.
#pragma once

#include <functional>
#include <mutex>
#include <vector>

#include "book/io/descriptor.hpp"

namespace outflank {

class Mailbox {
 public:
  void post(std::function<void()> task);  // Any thread may call it.

  int descriptor() const { return pipe_.reader.get(); }  // Readable while there are tasks.
  void run_tasks();                                      // Waits for one if there is none.

 private:
  Pipe pipe_;
  std::mutex mutex_;
  std::vector<std::function<void()>> tasks_;
};

}  // namespace outflank
