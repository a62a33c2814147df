#include "protocol/json/config.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "book/io/input.hpp"
#include "book/io/text.hpp"
#include "engine/rules/error.hpp"
#include "protocol/json/limits.hpp"
#include "protocol/json/parse.hpp"

namespace outflank::cli {
namespace {

ConfigEntry config_entry(const std::string& key, const nlohmann::json& value) {
  if (key == "book" && value.is_boolean()) {  // As in a JSON request.
    return {key, "--no-book", {value.get<bool>() ? "false" : "true"}, true};
  }
  ConfigEntry entry{key, key.starts_with("--") ? key : "--" + key, {}};
  std::ranges::replace(entry.option, '_', '-');
  // Iterating over a scalar yields the scalar, and over null nothing. An object in a list, such
  // as an engine of a match, is passed on as JSON text.
  for (const nlohmann::json& item : value) {
    if (value.is_object() || item.is_array()) {
      throw Error(
          ErrorCode::kBadValue,
          "key " + excerpt(key) + " must be a number, a text, true, false or a list of them");
    }
    std::string text = item.is_string() ? item.get<std::string>() : item.dump();
    if (item.is_number() && text.ends_with(".0")) {
      text.resize(text.size() - 2);  // 8.0 and 1e6 are whole numbers too.
    }
    entry.has_boolean |= item.is_boolean();
    entry.has_number |= item.is_number();
    entry.values.push_back(std::move(text));
  }
  return entry;
}

}  // namespace

std::vector<ConfigEntry> read_config(const std::filesystem::path& file) {
  const std::string text = read_text_file(file, kMaxLineBytes);
  try {
    const nlohmann::json config = json::parse_object(text, json::Comments::kAllowed);
    std::vector<ConfigEntry> entries;
    for (const auto& [key, value] : config.items()) {
      entries.push_back(config_entry(key, value));
    }
    return entries;
  } catch (const Error& error) {
    throw error.within(printable(file.string()));
  }
}

}  // namespace outflank::cli
