// Where the server and its clients find their token. It is never a flag, which others could see.
#pragma once

#include <filesystem>
#include <string>

namespace outflank {

// From the file if there is one, else from OUTFLANK_TOKEN, else empty. Throws Error.
std::string read_token(const std::filesystem::path& file);

}  // namespace outflank
