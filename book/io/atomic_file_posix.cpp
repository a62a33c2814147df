#include "book/io/atomic_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <system_error>

#include "book/io/real_path.hpp"

namespace outflank {
namespace {

constexpr int kMostLinks = 40;  // As many as Linux follows.
constexpr const char* kOpenFiles = "/proc/self/fd/";

// Only root may give a file away. Anyone may give it to a group that they belong to.
void copy_owner_and_mode(const struct stat& old, const File& file) {
  if (::fchown(file.number(), old.st_uid, old.st_gid) != 0) {
    [[maybe_unused]] const int refused =
        ::fchown(file.number(), static_cast<uid_t>(-1), old.st_gid);
  }
  ::fchmod(file.number(), old.st_mode & 0777);
}

File open_with_flags(const std::filesystem::path& path, int flags) {
  return File(::open(path.c_str(), flags | O_CLOEXEC, 0666));
}

File open_folder_of(const std::filesystem::path& file, int flags = O_RDONLY | O_DIRECTORY) {
  return open_with_flags(file.has_parent_path() ? file.parent_path() : ".", flags);
}

// Where the system allows it, a temporary file has no name until it is whole, so a kill leaves no
// litter.
File open_temporary(const std::filesystem::path& temporary) {
#ifdef O_TMPFILE
  if (::access(kOpenFiles, X_OK) == 0) {
    if (File nameless = open_folder_of(temporary, O_WRONLY | O_TMPFILE)) {
      return nameless;
    }
  }
#endif
  return open_with_flags(temporary, O_WRONLY | O_CREAT | O_EXCL);
}

bool name_temporary(const File& file, const std::filesystem::path& temporary) {
  const std::string open_file = kOpenFiles + std::to_string(file.number());
  struct stat status {};
  return (::fstat(file.number(), &status) == 0 && status.st_nlink > 0) ||
         ::linkat(AT_FDCWD, open_file.c_str(), AT_FDCWD, temporary.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

}  // namespace

// weakly_canonical() alone stops at a link whose file does not exist yet.
std::filesystem::path real_path(std::filesystem::path path) {
  std::error_code error;
  for (int links = 0; links < kMostLinks && std::filesystem::is_symlink(path, error); ++links) {
    path = path.parent_path() / std::filesystem::read_symlink(path, error);
  }
  const auto real =
      std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
  return error ? path : real;
}

AtomicFile::AtomicFile(const std::filesystem::path& path) : path_(path), target_(real_path(path)) {
  struct stat old {};
  const bool exists = ::stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    file_ = open_with_flags(path, O_WRONLY);
  } else if (exists ? ::access(path.c_str(), W_OK) == 0 : errno == ENOENT) {
    temporary_ = target_.parent_path() / (".outflank-" + std::to_string(std::random_device{}()));
    file_ = open_temporary(temporary_);
  }
  if (!file_) {
    fail();
  }
  if (exists && !temporary_.empty()) {
    copy_owner_and_mode(old, file_);
  }
}

AtomicFile::~AtomicFile() {
  if (!temporary_.empty()) {
    ::unlink(temporary_.c_str());
  }
}

void AtomicFile::commit() {
  flush();
  if (temporary_.empty()) {
    return;
  }
  if (::fsync(file_.number()) != 0 || !name_temporary(file_, temporary_) ||
      ::rename(temporary_.c_str(), target_.c_str()) != 0) {
    fail();
  }
  temporary_.clear();
  ::fsync(open_folder_of(target_).number());
}

UpdateLock::UpdateLock(const std::filesystem::path& path)
    : folder_(open_folder_of(real_path(path))) {
  while (!folder_ || ::flock(folder_.number(), LOCK_EX) != 0) {
    if (!folder_ || errno != EINTR) {
      throw write_error(path, errno);
    }
  }
}

}  // namespace outflank
