// Parsing a JSON object, with an error that a user can act on.
#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <string_view>

namespace outflank::json {

enum class Comments : std::uint8_t { kRefused, kAllowed };

// Throws Error kBadJson, naming the line and the column. Parsing and destroying the value
// take any nesting, but copying or dumping it recurses: do that only to scalars.
nlohmann::json parse_object(std::string_view text, Comments comments = Comments::kRefused);

}  // namespace outflank::json
