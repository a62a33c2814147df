// A search's result for people to read.
#pragma once

#include <string>

#include "engine/result.hpp"

namespace outflank {

std::string score_text(const Line& line);      // "+38", "-1.25", or "win" if only that is proved.
std::string certainty_text(const Line& line);  // "exact", "estimate, depth 12" or "estimate, 73%".
std::string rate_text(std::uint64_t nodes, double seconds);  // "31.2 M nodes/s".

// How far a search has got: "a2 +38 (estimate, 73%), proved +30 to +64, 31.2 M nodes/s".
std::string progress_text(const Result& result);

}  // namespace outflank
