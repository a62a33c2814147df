// Options as a JSON object: the --config file, and the same for a program that embeds the engine.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/json/search_options.hpp"

namespace outflank::json {

struct ConfigEntry {
  std::string key;                  // As the file has it: "wld_empties".
  std::string option;               // "--wld-empties".
  std::vector<std::string> values;  // As they would be typed; several for an array, none for null.
  bool has_boolean = false;
  bool has_number = false;
};

// Throws Error, naming the file and the place.
std::vector<ConfigEntry> read_config(const std::filesystem::path& file);

// For an object that holds search options and nothing else. Throws Error.
SearchOptions read_search_options(std::string_view text);

}  // namespace outflank::json
