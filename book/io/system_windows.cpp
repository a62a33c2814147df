#include "book/io/system_windows.hpp"

#include <cerrno>
#include <system_error>

namespace outflank {
namespace {

int errno_for(DWORD code) {
  switch (code) {
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
    case ERROR_PIPE_NOT_CONNECTED:
      return EPIPE;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
      return EBUSY;
    case ERROR_PATH_NOT_FOUND:
      return ENOENT;
    case ERROR_INVALID_NAME:
      return EINVAL;
    default:
      const auto cause = std::system_category().default_error_condition(static_cast<int>(code));
      return cause.category() == std::generic_category() ? cause.value() : EIO;
  }
}

}  // namespace

HANDLE handle_of(Stream stream) {
  return ::GetStdHandle(stream == Stream::kInput    ? STD_INPUT_HANDLE
                        : stream == Stream::kOutput ? STD_OUTPUT_HANDLE
                                                    : STD_ERROR_HANDLE);
}

File adopt_handle(HANDLE handle) {
  return succeeded(handle != INVALID_HANDLE_VALUE) ? File(::HandleToLong(handle)) : File();
}

bool succeeded(BOOL result) {
  if (result == FALSE) {
    errno = errno_for(::GetLastError());
  }
  return result != FALSE;
}

std::wstring to_utf16(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  wide.resize(::MultiByteToWideChar(CP_UTF8, 0, text.data(), static_cast<int>(text.size()),
                                    wide.data(), static_cast<int>(wide.size())));
  return wide;
}

std::string to_utf8(std::wstring_view text) {
  std::string bytes(3 * text.size(), '\0');
  bytes.resize(::WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()),
                                     bytes.data(), static_cast<int>(bytes.size()), nullptr,
                                     nullptr));
  return bytes;
}

}  // namespace outflank
