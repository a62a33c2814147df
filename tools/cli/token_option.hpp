// The option by which the server and its clients name their token's file.
#pragma once

#include <filesystem>

#include "tools/cli/command.hpp"

namespace outflank {

inline void add_token_option(cli::Command& command, std::filesystem::path& file) {
  command.option("--token-file", file, "Read the token from this file, not from OUTFLANK_TOKEN");
}

}  // namespace outflank
