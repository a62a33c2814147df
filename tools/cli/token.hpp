// Where the server and its clients find their token. It is never a flag, which others could see.
#pragma once

#include <filesystem>
#include <string>

#include "tools/cli/command.hpp"

namespace outflank {

void add_token_option(cli::Command& command, std::filesystem::path& file);

// From the file if there is one, else from OUTFLANK_TOKEN, else empty. Throws InputError.
std::string read_token(const std::filesystem::path& file);

}  // namespace outflank
