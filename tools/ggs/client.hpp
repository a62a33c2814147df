// The GGS client's connection: it logs in, stays alive, and comes back when the line drops.
#pragma once

#include "engine/rules/stop.hpp"
#include "tools/ggs/config.hpp"

namespace outflank::ggs {

// Returns after a stop, or after the config's number of matches. Throws Error if the first login
// fails, if a later one is refused, or if a game could not be saved.
void run_client(const GgsConfig& config, const StopToken& stop);

}  // namespace outflank::ggs
