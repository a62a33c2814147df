// The opponents of known strength against which `outflank rate` measures an engine.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace outflank::match {

struct Rung {
  std::string name;  // As start_rung_player() takes it.
  double elo = 0;
};

using Ladder = std::vector<Rung>;  // The weakest first.

// "skill-0 0 skill-1 139 ...", which is how a folder keeps the ladder of its games.
std::string ladder_text(const Ladder& ladder);
Ladder parse_ladder(std::string_view text);  // Throws Error.

Ladder builtin_ladder();

}  // namespace outflank::match
