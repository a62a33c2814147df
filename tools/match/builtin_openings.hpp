// The text of openings.txt, inside the program.
#pragma once

#include <string_view>

namespace outflank::match {

std::string_view builtin_openings();

}  // namespace outflank::match
