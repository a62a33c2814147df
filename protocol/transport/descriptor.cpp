#include "protocol/transport/descriptor.hpp"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace outflank {
namespace {

// After a failed call: waits if it only came too early, and says whether to repeat it.
bool ready_to_retry(int descriptor, short event) {
  if (errno == EAGAIN) {
    pollfd waiting{.fd = descriptor, .events = event, .revents = 0};
    ::poll(&waiting, 1, -1);
    return true;
  }
  return errno == EINTR;
}

}  // namespace

std::string_view read_some(int descriptor, std::span<char> buffer) {
  while (true) {
    if (const ssize_t size = ::read(descriptor, buffer.data(), buffer.size()); size >= 0) {
      return {buffer.data(), static_cast<std::size_t>(size)};
    }
    if (!ready_to_retry(descriptor, POLLIN)) {
      return {};
    }
  }
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    if (const ssize_t size = ::write(descriptor, bytes.data(), bytes.size()); size >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(size));
    } else if (errno == EPIPE || errno == ECONNRESET) {
      return false;
    } else if (!ready_to_retry(descriptor, POLLOUT)) {
      throw std::system_error(errno, std::generic_category(), "cannot write the output");
    }
  }
  return true;
}

}  // namespace outflank
