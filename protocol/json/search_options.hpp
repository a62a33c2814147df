// The one table of search options, and the engine, book and query that they describe.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "book/analysis/analyst.hpp"
#include "protocol/json/setting.hpp"

namespace outflank {

struct SearchOptions {
  Query defaults{};  // The options that each request may also set for itself.
  int threads = 1;
  double hash_mb = 64;
  std::filesystem::path book{};
  bool no_book = false;
  std::string eval = "trained";
  std::string ordering = "shallow";
  std::string cpu = "auto";
  int least_depth = 1;  // No option: 0 where the bare evaluation is an answer.

  // These throw Error.
  EngineConfig engine_config() const;
  BookOptions book_options() const;
  Query query() const;  // About the start position: set `request.board`.
};

// The table. Its rows point into the argument, and have their JSON names, such as "wld_empties".
std::vector<Setting> search_settings(SearchOptions& options);
// Only the rows that a request may set.
std::vector<Setting> query_settings(Query& query, int least_depth = 1);

const Setting* find_setting(const std::vector<Setting>& table, std::string_view name);

// Sets one of query_settings(), or clears it if there is no text. Throws Error.
void set_query_option(Query& query, std::string_view name, std::optional<std::string_view> text);

void check_style(const Style& style);  // Throws Error for a skill and a preset at once.

}  // namespace outflank
