#include "book/io/console_windows.hpp"

#include <fcntl.h>
#include <io.h>

#include <cstdio>
#include <cstdlib>
#include <string>

#include "book/io/process.hpp"

namespace outflank {
namespace {

constexpr wchar_t kControlZ = 0x1a;  // At the start of a line, it ends the input.

// Empty for an event that types nothing, such as a change of focus or the release of a key.
std::wstring typed_by(const INPUT_RECORD& event) {
  const KEY_EVENT_RECORD& key = event.Event.KeyEvent;
  if (event.EventType != KEY_EVENT || key.bKeyDown == FALSE) {
    return L"";
  }
  switch (key.wVirtualKeyCode) {
    case VK_UP:
      return L"\x1b[A";
    case VK_DOWN:
      return L"\x1b[B";
    case VK_RIGHT:
      return L"\x1b[C";
    case VK_LEFT:
      return L"\x1b[D";
    default:
      return std::wstring(key.uChar.UnicodeChar == 0 ? 0 : 1, key.uChar.UnicodeChar);
  }
}

std::wstring read_key_text(HANDLE console) {
  std::wstring text;
  INPUT_RECORD event{};
  DWORD count = 0;
  while ((text.empty() || IS_HIGH_SURROGATE(text.back())) &&
         ::ReadConsoleInputW(console, &event, 1, &count) != FALSE) {
    text += typed_by(event);
  }
  return text;
}

std::wstring read_line_text(HANDLE console, std::size_t most) {
  std::wstring text(most, L'\0');
  DWORD count = 0;
  ::ReadConsoleW(console, text.data(), static_cast<DWORD>(most), &count, nullptr);
  text.resize(text.starts_with(kControlZ) ? 0 : count);
  if (text.ends_with(L"\r\n")) {
    text.erase(text.size() - 2, 1);
  }
  return text;
}

}  // namespace

// The arguments and the environment are UTF-8 because the program's manifest asks for that.
void prepare_process() {
  ::_setmode(::_fileno(stdout), _O_BINARY);
  ::_setmode(::_fileno(stderr), _O_BINARY);
  // The console belongs to the shell too, so its code page is put back.
  if (is_terminal(Stream::kOutput) || is_terminal(Stream::kErrors)) {
    static const UINT kUsualCodePage = ::GetConsoleOutputCP();
    ::SetConsoleOutputCP(CP_UTF8);
    std::atexit([] { ::SetConsoleOutputCP(kUsualCodePage); });
  }
}

bool is_console(HANDLE handle) {
  DWORD mode = 0;
  return ::GetFileType(handle) == FILE_TYPE_CHAR && ::GetConsoleMode(handle, &mode) != FALSE;
}

bool wait_for_key(HANDLE console, std::chrono::milliseconds patience) {
  while (::WaitForSingleObject(console, static_cast<DWORD>(patience.count())) == WAIT_OBJECT_0) {
    INPUT_RECORD event{};
    DWORD count = 0;
    if (::PeekConsoleInputW(console, &event, 1, &count) == FALSE || !typed_by(event).empty()) {
      return true;
    }
    if (count == 0) {
      break;
    }
    ::ReadConsoleInputW(console, &event, 1, &count);
  }
  return false;
}

std::string_view read_console(HANDLE console, std::span<char> buffer) {
  constexpr std::size_t kMostBytesInUnit = 3;
  DWORD mode = 0;
  ::GetConsoleMode(console, &mode);
  const std::string text = to_utf8((mode & ENABLE_LINE_INPUT) != 0
                                       ? read_line_text(console, buffer.size() / kMostBytesInUnit)
                                       : read_key_text(console));
  return {buffer.data(), text.copy(buffer.data(), buffer.size())};
}

}  // namespace outflank
