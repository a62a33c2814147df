// The request that FlipSight's bot connector sends for each move.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "protocol/json/codec.hpp"

namespace outflank::json {

bool is_flipsight_request(const nlohmann::json& object);  // Its board is a list.

// Fills in the position and the clock. It ignores the keys that it does not know, since each
// version of the connector has added some. Throws Error.
void read_flipsight_request(const nlohmann::json& object, Message& message);

}  // namespace outflank::json
