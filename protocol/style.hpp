// Searching in a style: the one place where a skill or a preset changes a search.
#pragma once

#include <stop_token>

#include "engine/engine.hpp"
#include "protocol/query.hpp"

namespace outflank {

// Throws InputError for a skill or a preset that does not exist.
void check_style(const Style& style);

// Engine::search, as the query's style has it. The analyst calls this when the book is silent.
Result search_in_style(Engine& engine, const Query& query, const std::stop_token& stop,
                       const ProgressFn& progress);

}  // namespace outflank
