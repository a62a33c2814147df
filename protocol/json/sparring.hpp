// What a client needs to offer a practice game: rated opponents, and a balanced opening.
#pragma once

#include <cstdint>
#include <optional>

#include "book/io/json.hpp"

namespace outflank::json {

Json sparring_object(std::optional<std::uint64_t> seed);

}  // namespace outflank::json
