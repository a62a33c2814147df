// The program's commands. Each function adds one, with its options and its action.
#pragma once

#include "tools/cli/command.hpp"

namespace outflank {

void add_match_command(cli::Command& program);

}  // namespace outflank
