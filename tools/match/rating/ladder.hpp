// The opponents of known strength against which `outflank rate` measures an engine.
#pragma once

#include <string>
#include <vector>

namespace outflank::match {

struct Rung {
  std::string name;  // As start_rung_player() takes it.
  double elo = 0;
};

using Ladder = std::vector<Rung>;  // The weakest first.

Ladder builtin_ladder();
std::string ladder_fingerprint();  // It changes whenever the ladder is measured anew.

}  // namespace outflank::match
