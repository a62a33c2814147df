// The options of every command that searches, and the engine, analyst and query that they describe.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "book/analysis/analyst.hpp"
#include "engine/engine.hpp"
#include "tools/cli/command.hpp"

namespace outflank::cli {

int core_count();  // The cores that this process may use.

struct SearchOptions {
  Limits limits{};
  int threads = 1;
  double hash_mb = 64;
  std::filesystem::path book{};
  bool no_book = false;
  double book_margin = 0;
  std::optional<std::uint64_t> seed{};
  std::string eval = "trained";
  Style style{};
  std::string ordering = "shallow";
  std::string cpu = "auto";

  // These throw Error.
  EngineConfig engine_config() const;
  BookOptions book_options() const;
  Query query() const;  // About the start position: set `request.board`.
};

// To change a default, set it in `options` first.
void add_search_options(Command& command, SearchOptions& options);

void add_eval_option(Command& command, std::string& eval);
void add_cpu_option(Command& command, std::string& cpu);

}  // namespace outflank::cli
