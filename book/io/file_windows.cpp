#include <windows.h>
#include <winternl.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "book/io/console_windows.hpp"
#include "book/io/file.hpp"
#include "book/io/process.hpp"
#include "book/io/system_windows.hpp"

namespace outflank {
namespace {

constexpr std::size_t kMostBytesInCall = 1 << 30;
constexpr std::uint64_t kEndOfFile = ~std::uint64_t{0};

constinit std::atomic<bool> survives_broken_pipes{false};

// As on other systems, an open file can still be renamed or removed.
File open_shared(const std::filesystem::path& path, DWORD access, DWORD creation) {
  File file = adopt_handle(::CreateFileW(path.c_str(), access,
                                         FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                         nullptr, creation, FILE_ATTRIBUTE_NORMAL, nullptr));
  if (std::error_code ignored; !file && errno == EACCES) {
    errno = std::filesystem::is_directory(path, ignored) ? EISDIR : EACCES;
  }
  return file;
}

OVERLAPPED at_offset(std::uint64_t offset) {
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(offset >> 32);
  return place;
}

DWORD bytes_in_call(std::size_t size) {
  return static_cast<DWORD>(std::min(size, kMostBytesInCall));
}

bool write_to_handle(HANDLE handle, std::string_view bytes, bool at_end) {
  for (DWORD size = 0; !bytes.empty(); bytes.remove_prefix(size)) {
    OVERLAPPED end = at_offset(kEndOfFile);
    if (!succeeded(::WriteFile(handle, bytes.data(), bytes_in_call(bytes.size()), &size,
                               at_end ? &end : nullptr))) {
      return false;
    }
  }
  return true;
}

bool has_lost_reader(HANDLE pipe) {
  constexpr ULONG kClosingState = 4;
  IO_STATUS_BLOCK status{};
  FILE_PIPE_LOCAL_INFORMATION facts{};
  ::NtQueryInformationFile(pipe, &status, &facts, sizeof facts, FilePipeLocalInformation);
  return facts.NamedPipeState == kClosingState;
}

}  // namespace

File::~File() {
  if (number_ >= 0) {
    ::CloseHandle(handle_of(*this));
  }
}

File File::for_reading(const std::filesystem::path& path) {
  if (path != "-") {
    return open_shared(path, GENERIC_READ, OPEN_EXISTING);
  }
  HANDLE copy = nullptr;
  const BOOL copied =
      ::DuplicateHandle(::GetCurrentProcess(), handle_of(Stream::kInput), ::GetCurrentProcess(),
                        &copy, 0, FALSE, DUPLICATE_SAME_ACCESS);
  return adopt_handle(copied != FALSE ? copy : INVALID_HANDLE_VALUE);
}

File File::for_appending(const std::filesystem::path& path) {
  return open_shared(path, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS);
}

// Windows cannot wait for a pipe without reading from it, so this looks again and again.
bool File::wait_for_input(std::chrono::milliseconds patience) const {
  if (number_ < 0) {
    return true;
  }
  const HANDLE handle = handle_of(*this);
  if (is_console(handle)) {
    return wait_for_key(handle, patience);
  }
  const auto deadline = std::chrono::steady_clock::now() + patience;
  DWORD size = 0;
  while (::PeekNamedPipe(handle, nullptr, 0, nullptr, &size, nullptr) != FALSE && size == 0) {
    if (std::chrono::steady_clock::now() >= deadline) {
      return false;
    }
    ::Sleep(1);
  }
  return true;
}

std::optional<std::string_view> File::read_some(std::span<char> buffer) const {
  const HANDLE handle = handle_of(*this);
  if (is_console(handle)) {
    return read_console(handle, buffer);
  }
  // An empty write to a pipe arrives as an empty read. The real end is a broken pipe.
  DWORD size = 0;
  do {
    if (!succeeded(
            ::ReadFile(handle, buffer.data(), bytes_in_call(buffer.size()), &size, nullptr))) {
      return errno == EPIPE ? std::optional(std::string_view()) : std::nullopt;
    }
  } while (size == 0 && ::GetNamedPipeInfo(handle, nullptr, nullptr, nullptr, nullptr) != FALSE);
  return std::string_view(buffer.data(), size);
}

bool File::write_all(std::string_view bytes) const {
  return write_to_handle(handle_of(*this), bytes, is_regular());
}

bool File::is_regular() const {
  return ::GetFileType(handle_of(*this)) == FILE_TYPE_DISK;
}

std::uint64_t File::size() const {
  LARGE_INTEGER size{};
  ::GetFileSizeEx(handle_of(*this), &size);
  return size.QuadPart;
}

bool File::read_at(std::uint64_t offset, std::span<char> buffer) const {
  OVERLAPPED place = at_offset(offset);
  DWORD size = 0;
  errno = EIO;  // For a file that has become shorter.
  return buffer.empty() || (succeeded(::ReadFile(handle_of(*this), buffer.data(),
                                                 bytes_in_call(buffer.size()), &size, &place)) &&
                            size == buffer.size());
}

bool File::truncate(std::uint64_t size) const {
  FILE_END_OF_FILE_INFO end{};
  end.EndOfFile.QuadPart = static_cast<LONGLONG>(size);
  return succeeded(
      ::SetFileInformationByHandle(handle_of(*this), FileEndOfFileInfo, &end, sizeof end));
}

// A lock on Windows also keeps readers out, so it covers one byte far past the file's end.
bool File::try_lock() const {
  OVERLAPPED place = at_offset(std::uint64_t{1} << 62);
  return succeeded(::LockFileEx(handle_of(*this),
                                LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0,
                                &place)) ||
         errno != EBUSY;
}

Pipe::Pipe() {
  constexpr DWORD kCapacity = 1 << 16;
  HANDLE read_end = nullptr;
  HANDLE write_end = nullptr;
  if (!succeeded(::CreatePipe(&read_end, &write_end, nullptr, kCapacity))) {
    throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
  }
  reader = adopt_handle(read_end);
  writer = adopt_handle(write_end);
}

bool is_terminal(Stream stream) {
  return is_console(handle_of(stream));
}

// Windows has no SIGPIPE, so this ends the process as that would.
bool write_all(Stream stream, std::string_view bytes) {
  const bool written = write_to_handle(handle_of(stream), bytes, false);
  if (!written && errno == EPIPE) {
    raise_broken_pipe();
  }
  return written;
}

void survive_broken_pipes() {
  survives_broken_pipes = true;
}

void raise_broken_pipe() {
  constexpr int kStatusAfterSigpipe = 128 + 13;
  if (!survives_broken_pipes) {
    std::_Exit(kStatusAfterSigpipe);
  }
}

bool wait_for_reader_to_leave() {
  const HANDLE output = handle_of(Stream::kOutput);
  const DWORD type = ::GetFileType(output);
  if (type == FILE_TYPE_UNKNOWN) {
    return false;
  }
  while (type != FILE_TYPE_PIPE || !has_lost_reader(output)) {
    ::Sleep(type == FILE_TYPE_PIPE ? 200 : INFINITE);
  }
  return true;
}

std::size_t raise_open_file_limit(std::size_t wanted) {
  return wanted;  // Windows allows millions of handles.
}

}  // namespace outflank
