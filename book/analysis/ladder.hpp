// The opponents of known strength on which engines are rated and players spar.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "book/analysis/query.hpp"

namespace outflank {

struct Rung {
  std::string name;  // Such as "skill-3", "level-4" or "skill-1+skill-2".
  double elo = 0;
};

using Ladder = std::vector<Rung>;  // The weakest first.

// "skill-0 0 skill-1 139 ...", which is how a folder keeps the ladder of its games.
std::string ladder_text(const Ladder& ladder);
Ladder parse_ladder(std::string_view text);  // Throws Error.

Ladder builtin_ladder();

// A rung draws one of these for each move, and uses no book. Throws Error for a bad name.
std::vector<Query> queries_of_rung(std::string_view name);

}  // namespace outflank
