// `outflank analyse --game tris`.
#pragma once

#include <string>

#include "book/io/input.hpp"

namespace outflank::tris {

// Prints the best `multipv` moves after the keys in `argument`, or after each line of keys in the
// file that it names. Returns the exit status.
int analyse(const std::string& argument, const TextOptions& options, int multipv, bool as_json);

}  // namespace outflank::tris
