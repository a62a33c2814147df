// How many files this process may have open.
#pragma once

#include <cstddef>

namespace outflank {

// Raises the limit to `wanted`, or as near as the system lets it, and returns the limit.
std::size_t raise_open_file_limit(std::size_t wanted);

}  // namespace outflank
