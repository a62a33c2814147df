#include "book/atomic_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <system_error>

#include "engine/error.hpp"

namespace outflank {
namespace {

constexpr std::size_t kWriteBufferBytes = 1 << 16;
constexpr const char* kOpenFiles = "/proc/self/fd/";

InputError write_error(const std::string& name, int cause) {
  return {"io_error", "cannot write " + name + ": " + std::generic_category().message(cause)};
}

std::filesystem::path follow_links(const std::filesystem::path& path) {
  std::error_code error;
  const auto real = std::filesystem::weakly_canonical(path, error);
  return error ? path : real;
}

int open_folder_of(const std::filesystem::path& file, int flags = O_RDONLY | O_DIRECTORY) {
  const auto folder = file.has_parent_path() ? file.parent_path() : ".";
  return ::open(folder.c_str(), flags | O_CLOEXEC, 0666);
}

// Where the system allows it, a draft has no name until it is whole, so a kill leaves no litter.
int open_draft(const std::filesystem::path& draft) {
#ifdef O_TMPFILE
  if (::access(kOpenFiles, X_OK) == 0) {
    if (const int nameless = open_folder_of(draft, O_WRONLY | O_TMPFILE); nameless >= 0) {
      return nameless;
    }
  }
#endif
  return ::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

bool name_draft(int descriptor, const std::filesystem::path& draft) {
  const std::string open_file = kOpenFiles + std::to_string(descriptor);
  struct stat status {};
  return (::fstat(descriptor, &status) == 0 && status.st_nlink > 0) ||
         ::linkat(AT_FDCWD, open_file.c_str(), AT_FDCWD, draft.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

}  // namespace

AtomicFile::AtomicFile(const std::filesystem::path& path)
    : name_(path.string()), target_(follow_links(path)) {
  struct stat old {};
  const bool exists = ::stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    descriptor_ = ::open(path.c_str(), O_WRONLY | O_CLOEXEC);
  } else if (!exists || ::access(path.c_str(), W_OK) == 0) {
    draft_ = target_.parent_path() / (".outflank-" + std::to_string(std::random_device{}()));
    descriptor_ = open_draft(draft_);
  }
  if (descriptor_ < 0) {
    fail();
  }
  if (exists && !draft_.empty()) {
    ::fchmod(descriptor_, old.st_mode & 0777);
  }
}

AtomicFile::~AtomicFile() {
  ::close(descriptor_);
  if (!draft_.empty()) {
    ::unlink(draft_.c_str());
  }
}

void AtomicFile::write(std::string_view bytes) {
  buffer_ += bytes;
  if (buffer_.size() >= kWriteBufferBytes) {
    flush();
  }
}

void AtomicFile::commit() {
  flush();
  if (draft_.empty()) {
    return;
  }
  if (::fsync(descriptor_) != 0 || !name_draft(descriptor_, draft_) ||
      ::rename(draft_.c_str(), target_.c_str()) != 0) {
    fail();
  }
  draft_.clear();
  if (const int folder = open_folder_of(target_); folder >= 0) {
    ::fsync(folder);
    ::close(folder);
  }
}

void AtomicFile::flush() {
  for (std::string_view rest = buffer_; !rest.empty();) {
    if (const ssize_t written = ::write(descriptor_, rest.data(), rest.size()); written >= 0) {
      rest.remove_prefix(written);
    } else if (errno != EINTR) {
      fail();
    }
  }
  buffer_.clear();
}

void AtomicFile::fail() const {
  throw write_error(name_, errno);
}

void replace_file(const std::filesystem::path& path, std::string_view content) {
  AtomicFile file(path);
  file.write(content);
  file.commit();
}

UpdateLock::UpdateLock(const std::filesystem::path& path)
    : descriptor_(open_folder_of(follow_links(path))) {
  if (descriptor_ < 0) {
    throw write_error(path.string(), errno);
  }
  while (::flock(descriptor_, LOCK_EX) != 0) {
    if (const int cause = errno; cause != EINTR) {
      ::close(descriptor_);
      throw write_error(path.string(), cause);
    }
  }
}

UpdateLock::~UpdateLock() {
  ::close(descriptor_);
}

}  // namespace outflank
