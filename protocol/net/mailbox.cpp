#include "protocol/net/mailbox.hpp"

#include <array>
#include <utility>

namespace outflank {

// The pipe gets one byte for each batch of tasks, so it never fills.
void Mailbox::post(std::function<void()> task) {
  std::unique_lock lock(mutex_);
  const bool first = tasks_.empty();
  tasks_.push_back(std::move(task));
  lock.unlock();
  if (first) {
    pipe_.writer.write_all("!");
  }
}

void Mailbox::run_tasks() {
  std::array<char, 1> byte{};
  read_some(descriptor(), byte);
  std::unique_lock lock(mutex_);
  const std::vector<std::function<void()>> tasks = std::exchange(tasks_, {});
  lock.unlock();
  for (const std::function<void()>& task : tasks) {
    task();
  }
}

}  // namespace outflank
