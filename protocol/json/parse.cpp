#include "protocol/json/parse.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "book/io/text.hpp"
#include "engine/rules/error.hpp"
#include "protocol/json/search_options.hpp"

namespace outflank::json {
namespace {

constexpr int kMaxJsonNesting = 16;

// Copying or printing a value recurses, so one that is deep enough would overflow the stack.
bool nests_deeper_than(const nlohmann::json& value, int levels) {
  return value.is_structured() &&
         (levels == 0 || std::any_of(value.begin(), value.end(), [levels](const auto& item) {
            return nests_deeper_than(item, levels - 1);
          }));
}

void check_type(const Setting& setting, const nlohmann::json& value) {
  using enum Setting::Type;
  const Setting::Type type = setting.type();
  if (type == kBoolean && !value.is_boolean()) {
    refuse(setting.name, value, "true or false");
  } else if ((type == kInteger || type == kNumber) && !value.is_number()) {
    refuse(setting.name, value, type == kInteger ? "a whole number" : "a number");
  } else if ((type == kText || type == kFile) && !value.is_string()) {
    refuse(setting.name, value, "a text");
  }
}

[[noreturn]] void refuse_key(std::string_view key, const std::vector<Setting>& table,
                             std::span<const std::string_view> other_keys) {
  std::vector<std::string_view> known(other_keys.begin(), other_keys.end());
  for (const Setting& setting : table) {
    known.emplace_back(setting.name);
  }
  throw Error(ErrorCode::kUnknownKey,
              fmt::format("unknown key {}; known: {}", excerpt(key), fmt::join(known, " ")));
}

}  // namespace

nlohmann::json parse_value(std::string_view text, Comments comments) {
  nlohmann::json value;
  try {
    value = nlohmann::json::parse(text, nullptr, true, comments == Comments::kAllowed);
  } catch (const nlohmann::json::exception& failure) {
    const std::string_view reason = first_word_and_rest(failure.what()).second;  // After its tag.
    throw Error(ErrorCode::kBadJson, "not JSON: " + printable(reason, 200));
  }
  if (nests_deeper_than(value, kMaxJsonNesting)) {
    throw Error(ErrorCode::kBadJson, fmt::format("JSON is nested over {} deep", kMaxJsonNesting));
  }
  return value;
}

nlohmann::json parse_object(std::string_view text, Comments comments) {
  nlohmann::json value = parse_value(text, comments);
  if (!value.is_object()) {
    throw Error(ErrorCode::kBadJson,
                std::string("expected a JSON object, found ") + value.type_name());
  }
  return value;
}

const nlohmann::json* find_member(const nlohmann::json& object, const char* key) {
  const auto found = object.find(key);
  return found == object.end() || found->is_null() ? nullptr : &*found;
}

std::string typed_text(const nlohmann::json& value) {
  if (value.is_number_float() && std::trunc(value.get<double>()) == value.get<double>()) {
    return fmt::format("{:.0f}", value.get<double>());
  }
  return value.is_string() ? value.get<std::string>() : value.dump();
}

void refuse(std::string_view key, const nlohmann::json& value, std::string_view wanted) {
  const std::string given =
      value.is_structured() ? std::string("an ") + value.type_name() : printable(value.dump(), 40);
  throw Error(ErrorCode::kBadValue, fmt::format("{} must be {}, not {}", key, wanted, given));
}

void store_members(const nlohmann::json& object, const std::vector<Setting>& table,
                   std::span<const std::string_view> other_keys) {
  for (const auto& [key, value] : object.items()) {
    const Setting* setting = find_setting(table, key);
    if (setting == nullptr && std::ranges::find(other_keys, key) == other_keys.end()) {
      refuse_key(key, table, other_keys);
    }
    if (setting == nullptr || value.is_null()) {
      continue;
    }
    check_type(*setting, value);
    setting->set(typed_text(value));
    const Setting* replaced = find_setting(table, setting->replaces);
    if (replaced != nullptr && object.value(replaced->name, nlohmann::json()).is_null()) {
      replaced->clear();
    }
  }
}

}  // namespace outflank::json
