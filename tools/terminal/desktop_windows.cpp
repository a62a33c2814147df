#include <windows.h>

#include <shellapi.h>

#include <cstdlib>

#include "book/io/system_windows.hpp"
#include "tools/terminal/desktop.hpp"

namespace outflank {

bool open_in_browser(const std::string& url) {
  constexpr INT_PTR kLastErrorCode = 32;
  const HINSTANCE result =
      ::ShellExecuteW(nullptr, L"open", to_utf16(url).c_str(), nullptr, nullptr, SW_SHOWNORMAL);
  return reinterpret_cast<INT_PTR>(result) > kLastErrorCode;
}

// Not the roaming folder, which may lie on a network, where SQLite's locks do not hold.
std::filesystem::path user_data_folder() {
  const wchar_t* folder = ::_wgetenv(L"LOCALAPPDATA");
  return folder == nullptr ? L"" : folder;
}

}  // namespace outflank
