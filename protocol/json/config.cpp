#include "protocol/json/config.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "book/io/input.hpp"
#include "book/io/text.hpp"
#include "engine/rules/error.hpp"
#include "protocol/json/limits.hpp"
#include "protocol/json/parse.hpp"

namespace outflank::json {
namespace {

// "book" may be true or false, as in a request, as well as the name of a file.
nlohmann::json parse_options(std::string_view text) {
  nlohmann::json options = parse_object(text, Comments::kAllowed);
  if (options.contains("book") && options["book"].is_boolean()) {
    options["no_book"] = !options["book"].get<bool>();
    options.erase("book");
  }
  return options;
}

ConfigEntry config_entry(const std::string& key, const nlohmann::json& value) {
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
    entry.has_boolean |= item.is_boolean();
    entry.has_number |= item.is_number();
    entry.values.push_back(typed_text(item));
  }
  return entry;
}

}  // namespace

std::vector<ConfigEntry> read_config(const std::filesystem::path& file) {
  const std::string text = read_text_file(file, kMaxLineBytes);
  try {
    const nlohmann::json config = parse_options(text);
    std::vector<ConfigEntry> entries;
    for (const auto& [key, value] : config.items()) {
      entries.push_back(config_entry(key, value));
    }
    return entries;
  } catch (const Error& error) {
    throw error.within(printable(file.string()));
  }
}

SearchOptions read_search_options(std::string_view text) {
  SearchOptions options;
  // As in a config file, a key may be written like its flag.
  const nlohmann::json given = parse_options(text);
  nlohmann::json members = nlohmann::json::object();
  for (const auto& member : given.items()) {
    std::string name = member.key().substr(member.key().starts_with("--") ? 2 : 0);
    std::ranges::replace(name, '-', '_');
    members[name] = member.value();
  }
  store_members(members, search_settings(options));
  return options;
}

}  // namespace outflank::json
