// `edax -solve FILE`: Edax's table of results for a file of positions.
#pragma once

#include <string>

#include "engine/engine.hpp"
#include "protocol/dialects/edax/options.hpp"

namespace outflank::edax {

// Answers each position before it reads the next. Returns the exit status.
int solve_file(const std::string& file, Options options, const EngineConfig& config);

}  // namespace outflank::edax
