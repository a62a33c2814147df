// For LD_PRELOAD: the first write to a file stops halfway, and the process is killed.
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" ssize_t write(int descriptor, const void* bytes, size_t size) {
  struct stat status {};
  const bool is_file = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
  const ssize_t written = syscall(SYS_write, descriptor, bytes, is_file ? size / 2 : size);
  if (is_file) {
    std::raise(SIGKILL);
  }
  return written;
}
