// The search options as flags of a command.
#pragma once

#include <string_view>

#include "protocol/json/search_options.hpp"
#include "tools/cli/command.hpp"

namespace outflank::cli {

int core_count();  // The cores that this process may use.

// Adds all but "multipv", which few commands have. To change a default, set it in `options` first.
void add_search_options(Command& command, SearchOptions& options);
void add_search_option(Command& command, SearchOptions& options, std::string_view name);

}  // namespace outflank::cli
