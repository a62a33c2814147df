// The keyboard of a Windows console, as the bytes that a terminal would send.
#pragma once

#include <chrono>
#include <span>
#include <string_view>

#include "book/io/system_windows.hpp"

namespace outflank {

bool is_console(HANDLE handle);
bool wait_for_key(HANDLE console, std::chrono::milliseconds patience);
// Waits for a line, or for a key if the console does not collect lines. Empty at the end.
std::string_view read_console(HANDLE console, std::span<char> buffer);

}  // namespace outflank
