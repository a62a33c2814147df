// The --config file: a JSON object whose keys are options.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace outflank::cli {

struct ConfigEntry {
  std::string key;                  // As the file has it: "wld_empties".
  std::string option;               // "--wld-empties".
  std::vector<std::string> values;  // As they would be typed; several for an array, none for null.
  bool has_boolean = false;
  bool has_number = false;
};

// Throws Error, naming the file and the place.
std::vector<ConfigEntry> read_config(const std::filesystem::path& file);

}  // namespace outflank::cli
