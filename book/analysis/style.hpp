// Searching in a style: the one place where a skill or a preset changes a search.
#pragma once

#include <memory>

#include "book/analysis/query.hpp"
#include "engine/engine.hpp"
#include "engine/rules/stop.hpp"

namespace outflank {

class Book;

// Throws Error for a skill or a preset that does not exist, and for both at once.
void check_style(const Style& style);

// The book that answers the query in place of `usual`, or null if none does.
std::shared_ptr<const Book> book_in_style(const Query& query, std::shared_ptr<const Book> usual);

// Engine::search, as the query's style has it. The analyst calls this when the book is silent.
Result search_in_style(Engine& engine, const Query& query, const StopToken& stop,
                       const ProgressFn& progress);

}  // namespace outflank
