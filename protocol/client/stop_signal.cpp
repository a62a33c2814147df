#include "protocol/client/stop_signal.hpp"

#include <poll.h>

#include <cerrno>

namespace outflank::match {

bool StopSignal::wait(int milliseconds) const {
  pollfd raised{descriptor(), POLLIN, 0};
  int ready = 0;
  do {
    ready = poll(&raised, 1, milliseconds);
  } while (ready < 0 && errno == EINTR);
  return ready > 0;
}

}  // namespace outflank::match
