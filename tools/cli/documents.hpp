// What shells and `man` need to know of the program, written from its commands and options.
#pragma once

#include <string>

#include "tools/cli/command.hpp"

namespace outflank::cli {

std::string bash_completion(const Command& program);
std::string zsh_completion(const Command& program);
std::string fish_completion(const Command& program);

std::string manual_page(const Command& program);  // In roff.

}  // namespace outflank::cli
