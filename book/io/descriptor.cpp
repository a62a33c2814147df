#include "book/io/descriptor.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "book/io/text.hpp"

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

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    if (const ssize_t size = ::write(descriptor, bytes.data(), bytes.size()); size >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(size));
    } else if (!ready_to_retry(descriptor, POLLOUT)) {
      return false;
    }
  }
  return true;
}

Descriptor::Descriptor(const std::filesystem::path& path, int flags)
    : number_(::open(path.c_str(), flags | O_CLOEXEC, 0666)) {}

Descriptor::~Descriptor() {
  if (number_ >= 0) {
    ::close(number_);
  }
}

void Descriptor::make_nonblocking() const {
  ::fcntl(number_, F_SETFL, ::fcntl(number_, F_GETFL) | O_NONBLOCK);
}

bool Descriptor::write_all(std::string_view bytes) const {
  return outflank::write_all(number_, bytes);
}

Pipe::Pipe() {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
  }
  reader = Descriptor(ends[0]);
  writer = Descriptor(ends[1]);
}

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

bool write_output(std::string_view bytes) {
  if (write_all(STDOUT_FILENO, bytes)) {
    return true;
  }
  if (const int cause = errno; cause != EPIPE && cause != ECONNRESET) {
    throw write_error("to the standard output", cause);
  }
  return false;
}

Error write_error(const std::filesystem::path& file, int cause) {
  return {ErrorCode::kIoError, "cannot write " + printable(file.native()) + ": " +
                                   std::generic_category().message(cause)};
}

}  // namespace outflank
