// The one name of a file, whichever way leads to it.
#pragma once

#include <filesystem>

namespace outflank {

// The absolute name, with links followed. The file need not exist yet.
std::filesystem::path real_path(std::filesystem::path path);

}  // namespace outflank
