// Reading JSON from a user, with errors that the user can act on.
#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/json/setting.hpp"

namespace outflank::json {

enum class Comments : std::uint8_t { kRefused, kAllowed };

// These throw Error kBadJson, naming the line and the column. The result is not the ordered Json,
// which would take quadratic time over an object with many keys.
nlohmann::json parse_value(std::string_view text, Comments comments = Comments::kRefused);
nlohmann::json parse_object(std::string_view text, Comments comments = Comments::kRefused);

// Null if the key is missing, or if its value is null.
const nlohmann::json* find_member(const nlohmann::json& object, const char* key);

// A value as it would be typed. 8.0 and 1e6 become whole numbers: some languages write them so.
std::string typed_text(const nlohmann::json& value);

// Throws Error kBadValue.
[[noreturn]] void refuse(std::string_view key, const nlohmann::json& value,
                         std::string_view wanted);

// Stores each member of the object in its row of the table. A null leaves the row as it is.
// Throws Error for a bad value, and for a key that is in neither the table nor `other_keys`.
void store_members(const nlohmann::json& object, const std::vector<Setting>& table,
                   std::span<const std::string_view> other_keys = {});

}  // namespace outflank::json
