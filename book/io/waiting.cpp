#include "book/io/waiting.hpp"

#include <poll.h>

#include <array>
#include <cerrno>

namespace outflank {
namespace {

constinit std::atomic<const WaitStopper*> active_wait_stopper{nullptr};

}  // namespace

WaitStopper::WaitStopper() {
  active_wait_stopper = this;
}

WaitStopper::~WaitStopper() {
  active_wait_stopper = nullptr;
}

void WaitStopper::stop(int signal) {
  signal_ = signal;
  pipe_.writer.write_all("!");  // It is never read, so later waits end too.
}

bool wait_for_input(const Descriptor& input, std::optional<std::chrono::milliseconds> patience) {
  const WaitStopper* const stopper = active_wait_stopper;
  const int stop = stopper != nullptr ? stopper->pipe_.reader.get() : -1;
  std::array<pollfd, 2> watched{{{.fd = input.get(), .events = POLLIN, .revents = 0},
                                 {.fd = stop, .events = POLLIN, .revents = 0}}};
  const int timeout = patience ? static_cast<int>(patience->count()) : -1;
  while (::poll(watched.data(), watched.size(), timeout) < 0 && errno == EINTR) {
  }
  if (watched[1].revents != 0) {
    throw WaitStopped(stopper->signal_);
  }
  return watched[0].revents != 0;
}

}  // namespace outflank
