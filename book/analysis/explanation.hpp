// The classic evaluation of a position, term by term, for `outflank analyse`.
#pragma once

#include <string>
#include <vector>

#include "book/analysis/query.hpp"
#include "engine/classic.hpp"

namespace outflank {

// The terms by which the query's search judges its board. None unless that search is a classic one.
std::vector<ClassicTerm> explain(const Query& query);

std::string explanation_text(const std::vector<ClassicTerm>& terms, Color mover);  // A table.

}  // namespace outflank
