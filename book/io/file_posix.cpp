#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

#include "book/io/file.hpp"
#include "book/io/process.hpp"

namespace outflank {
namespace {

// Returns the events that came, or 0. A hang-up and an error come without being asked for.
int wait_for_event(int number, short event, int milliseconds = -1) {
  pollfd watched{.fd = number, .events = event, .revents = 0};
  while (::poll(&watched, 1, milliseconds) < 0 && errno == EINTR) {
  }
  return watched.revents;
}

// Another program may have made a shared stream non-blocking, so a call can fail by being early.
bool ready_to_retry(int number, short event) {
  return errno == EINTR || (errno == EAGAIN && wait_for_event(number, event) != 0);
}

bool write_to_number(int number, std::string_view bytes) {
  while (!bytes.empty()) {
    if (const ssize_t size = ::write(number, bytes.data(), bytes.size()); size >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(size));
    } else if (!ready_to_retry(number, POLLOUT)) {
      return false;
    }
  }
  return true;
}

bool open_pipe(std::array<int, 2>& ends) {
#ifdef __APPLE__
  return ::pipe(ends.data()) == 0 && ::fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
         ::fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
#else
  return ::pipe2(ends.data(), O_CLOEXEC) == 0;
#endif
}

}  // namespace

void prepare_process() {
  std::signal(SIGXFSZ, SIG_IGN);
}

File::~File() {
  if (number_ >= 0) {
    ::close(number_);
  }
}

// Without O_NONBLOCK, opening a named pipe would be a wait that no signal ends.
File File::for_reading(const std::filesystem::path& path) {
  return File(path == "-" ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)
                          : ::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
}

File File::for_appending(const std::filesystem::path& path) {
  return File(::open(path.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
}

bool File::wait_for_input(std::chrono::milliseconds patience) const {
  return number_ < 0 || wait_for_event(number_, POLLIN, static_cast<int>(patience.count())) != 0;
}

std::optional<std::string_view> File::read_some(std::span<char> buffer) const {
  do {
    if (const ssize_t size = ::read(number_, buffer.data(), buffer.size()); size >= 0) {
      return std::string_view(buffer.data(), static_cast<std::size_t>(size));
    }
  } while (ready_to_retry(number_, POLLIN));
  return std::nullopt;
}

bool File::write_all(std::string_view bytes) const {
  return write_to_number(number_, bytes);
}

bool File::is_regular() const {
  struct stat status {};
  return ::fstat(number_, &status) == 0 && S_ISREG(status.st_mode);
}

std::uint64_t File::size() const {
  return std::max<off_t>(::lseek(number_, 0, SEEK_END), 0);
}

bool File::read_at(std::uint64_t offset, std::span<char> buffer) const {
  errno = EIO;  // For a file that has become shorter.
  return ::pread(number_, buffer.data(), buffer.size(), static_cast<off_t>(offset)) ==
         std::ssize(buffer);
}

bool File::truncate(std::uint64_t size) const {
  return ::ftruncate(number_, static_cast<off_t>(size)) == 0;
}

bool File::try_lock() const {
  return ::flock(number_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

Pipe::Pipe() {
  std::array<int, 2> ends{};
  if (!open_pipe(ends)) {
    throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
  }
  reader = File(ends[0]);
  writer = File(ends[1]);
}

bool is_terminal(Stream stream) {
  return ::isatty(static_cast<int>(stream)) != 0;
}

bool write_all(Stream stream, std::string_view bytes) {
  return write_to_number(static_cast<int>(stream), bytes);
}

void survive_broken_pipes() {
  std::signal(SIGPIPE, SIG_IGN);
}

void raise_broken_pipe() {
  std::raise(SIGPIPE);
}

bool wait_for_reader_to_leave() {
  return (wait_for_event(STDOUT_FILENO, 0) & POLLNVAL) == 0;
}

std::size_t raise_open_file_limit(std::size_t wanted) {
  rlimit files{};
  ::getrlimit(RLIMIT_NOFILE, &files);
  const rlim_t before = files.rlim_cur;
  files.rlim_cur = std::clamp<rlim_t>(wanted, files.rlim_cur, files.rlim_max);
  return ::setrlimit(RLIMIT_NOFILE, &files) == 0 ? files.rlim_cur : before;
}

}  // namespace outflank
