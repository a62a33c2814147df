// Blocking reads and writes on a file descriptor, whatever mode it was inherited in.
#pragma once

#include <span>
#include <string_view>

namespace outflank {

// Empty at the end of the input, or if it cannot be read.
std::string_view read_some(int descriptor, std::span<char> buffer);

// False if the reader has gone; SIGPIPE must be ignored. Throws std::system_error otherwise.
bool write_all(int descriptor, std::string_view bytes);

}  // namespace outflank
