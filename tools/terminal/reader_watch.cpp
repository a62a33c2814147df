#include "tools/terminal/reader_watch.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>

namespace outflank {

ReaderWatch::ReaderWatch() : watcher_([this] { watch(); }) {}

ReaderWatch::~ReaderWatch() {
  done_.writer.write_all("!");
  watcher_.join();
}

void ReaderWatch::watch() const {
  // A command that has just written its last line to `head` gets this long to end well.
  constexpr int kGraceMilliseconds = 500;
  std::array<pollfd, 2> watched{{{.fd = done_.reader.get(), .events = POLLIN, .revents = 0},
                                 {.fd = STDOUT_FILENO, .events = 0, .revents = 0}}};
  while (::poll(watched.data(), watched.size(), -1) < 0 && errno == EINTR) {
  }
  const bool reader_left = (watched[1].revents & (POLLERR | POLLHUP)) != 0;
  if (reader_left && ::isatty(STDOUT_FILENO) == 0 &&
      ::poll(watched.data(), 1, kGraceMilliseconds) == 0) {
    std::raise(SIGPIPE);
  }
}

}  // namespace outflank
