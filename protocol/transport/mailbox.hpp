// Tasks that other threads leave for the sessions' thread, where there is no event loop.
#pragma once

#include <array>
#include <functional>
#include <mutex>
#include <vector>

namespace outflank {

class Mailbox {
 public:
  Mailbox();
  ~Mailbox();
  Mailbox(const Mailbox&) = delete;
  Mailbox& operator=(const Mailbox&) = delete;

  void post(std::function<void()> task);  // Any thread may call it.

  int descriptor() const { return pipe_[0]; }  // Readable while there are tasks.
  void run_tasks();                            // Waits for one if there is none.

 private:
  std::array<int, 2> pipe_{};
  std::mutex mutex_;
  std::vector<std::function<void()>> tasks_;
};

}  // namespace outflank
