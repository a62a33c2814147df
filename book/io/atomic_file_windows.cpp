#include <windows.h>

#include <cerrno>
#include <chrono>
#include <random>
#include <system_error>
#include <vector>

#include "book/io/atomic_file.hpp"
#include "book/io/real_path.hpp"
#include "book/io/system_windows.hpp"

namespace outflank {
namespace {

constexpr DWORD kShareWithAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
constexpr DWORD kMillisecondsBetweenTries = 5;

File open_existing(const std::filesystem::path& path, DWORD access, DWORD flags = 0) {
  return adopt_handle(
      ::CreateFileW(path.c_str(), access, kShareWithAll, nullptr, OPEN_EXISTING, flags, nullptr));
}

// Windows refuses to replace a file while anybody has it open, be it only a virus scanner, and to
// open one that is being removed. Both look like a lack of permission, but soon pass.
template <class Attempt>
bool retry_while_refused(std::chrono::seconds patience, Attempt attempt) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (!attempt()) {
    if ((errno != EACCES && errno != EBUSY) || std::chrono::steady_clock::now() > deadline) {
      return false;
    }
    ::Sleep(kMillisecondsBetweenTries);
  }
  return true;
}

File create_with_permissions_of(const std::filesystem::path& old,
                                const std::filesystem::path& path) {
  DWORD size = 0;
  ::GetFileSecurityW(old.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
  std::vector<char> permissions(size);
  SECURITY_ATTRIBUTES security{sizeof security, permissions.data(), FALSE};
  const bool known = size > 0 && ::GetFileSecurityW(old.c_str(), DACL_SECURITY_INFORMATION,
                                                    permissions.data(), size, &size) != FALSE;
  return adopt_handle(::CreateFileW(path.c_str(), GENERIC_WRITE | DELETE, 0,
                                    known ? &security : nullptr, CREATE_NEW, FILE_ATTRIBUTE_NORMAL,
                                    nullptr));
}

// While this is on, the system removes the file however we end, so a kill leaves no litter.
void remove_on_closing(const File& file, bool on) {
  FILE_DISPOSITION_INFO disposition{on};
  ::SetFileInformationByHandle(handle_of(file), FileDispositionInfo, &disposition,
                               sizeof disposition);
}

}  // namespace

std::filesystem::path real_path(std::filesystem::path path) {
  std::error_code ignored;
  path = std::filesystem::absolute(path, ignored);
  if (const File file = open_existing(path, 0, FILE_FLAG_BACKUP_SEMANTICS)) {
    std::wstring name(::GetFinalPathNameByHandleW(handle_of(file), nullptr, 0, 0), L'\0');
    name.resize(::GetFinalPathNameByHandleW(handle_of(file), name.data(),
                                            static_cast<DWORD>(name.size()), 0));
    return name.empty() ? path : std::filesystem::path(name);
  }
  return path.has_filename() ? real_path(path.parent_path()) / path.filename() : path;
}

AtomicFile::AtomicFile(const std::filesystem::path& path) : path_(path), target_(real_path(path)) {
  file_ = open_existing(path, GENERIC_WRITE);
  if (file_ ? file_.is_regular() : errno == ENOENT || errno == EBUSY) {
    temporary_ = target_.parent_path() / (".outflank-" + std::to_string(std::random_device{}()));
    file_ = create_with_permissions_of(target_, temporary_);
  }
  if (!file_) {
    fail();
  }
  if (!temporary_.empty()) {
    remove_on_closing(file_, true);
  }
}

AtomicFile::~AtomicFile() {
  file_ = File();
  if (!temporary_.empty()) {
    ::DeleteFileW(temporary_.c_str());
  }
}

void AtomicFile::commit() {
  flush();
  if (temporary_.empty()) {
    return;
  }
  if (!succeeded(::FlushFileBuffers(handle_of(file_)))) {
    fail();
  }
  remove_on_closing(file_, false);
  file_ = File();
  if (!retry_while_refused(std::chrono::seconds(20), [this] {
        return succeeded(::MoveFileExW(temporary_.c_str(), target_.c_str(),
                                       MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH));
      })) {
    fail();
  }
  temporary_.clear();
}

// Windows cannot lock a folder. In its place stands a file that only one may have open, and that
// the system removes however its holder ends.
UpdateLock::UpdateLock(const std::filesystem::path& path) {
  const std::filesystem::path lock = real_path(path).parent_path() / ".outflank-lock";
  const auto take = [&] {
    folder_ =
        adopt_handle(::CreateFileW(lock.c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS,
                                   FILE_ATTRIBUTE_HIDDEN | FILE_FLAG_DELETE_ON_CLOSE, nullptr));
    return folder_ || errno == EBUSY;
  };
  while (retry_while_refused(std::chrono::seconds(2), take) && !folder_) {
    ::Sleep(kMillisecondsBetweenTries);
  }
  if (!folder_) {
    throw write_error(path, errno);
  }
}

}  // namespace outflank
