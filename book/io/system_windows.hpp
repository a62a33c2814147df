// What the files that are written for Windows share.
#pragma once

#include <windows.h>

#include <string>
#include <string_view>

#include "book/io/file.hpp"

namespace outflank {

// A File's number is a handle, of which Windows uses only the low 32 bits.
inline HANDLE handle_of(const File& file) {
  return ::LongToHandle(file.number());
}

HANDLE handle_of(Stream stream);
File adopt_handle(HANDLE handle);  // Sets errno if it is INVALID_HANDLE_VALUE.
// Passes on the result of a call. If that failed, it sets errno from GetLastError().
bool succeeded(BOOL result);

std::wstring to_utf16(std::string_view text);
std::string to_utf8(std::wstring_view text);

}  // namespace outflank
