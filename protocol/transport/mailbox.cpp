#include "protocol/transport/mailbox.hpp"

#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "protocol/transport/descriptor.hpp"

namespace outflank {

Mailbox::Mailbox() {
  if (::pipe(pipe_.data()) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
  }
}

Mailbox::~Mailbox() {
  ::close(pipe_[0]);
  ::close(pipe_[1]);
}

// The pipe gets one byte for each batch of tasks, so it never fills.
void Mailbox::post(std::function<void()> task) {
  std::unique_lock lock(mutex_);
  const bool first = tasks_.empty();
  tasks_.push_back(std::move(task));
  lock.unlock();
  if (first) {
    write_all(pipe_[1], "!");
  }
}

void Mailbox::run_tasks() {
  std::array<char, 1> byte{};
  read_some(pipe_[0], byte);
  std::unique_lock lock(mutex_);
  const std::vector<std::function<void()>> tasks = std::exchange(tasks_, {});
  lock.unlock();
  for (const std::function<void()>& task : tasks) {
    task();
  }
}

}  // namespace outflank
