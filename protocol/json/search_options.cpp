#include "protocol/json/search_options.hpp"

#include <algorithm>
#include <utility>

#include "book/analysis/preset.hpp"
#include "book/analysis/skill.hpp"
#include "engine/rules/error.hpp"
#include "protocol/json/limits.hpp"

namespace outflank {

// clang-format off
std::vector<Setting> query_settings(Query& query, int least_depth) {
  Limits& limits = query.request.limits;
  return {
    {.name = "depth", .target = &limits.depth,
     .help = "How many plies to search in the midgame",
     .low = static_cast<double>(least_depth), .high = kMaxDepth,
     .default_text = std::to_string(kDefaultDepth),
     .alias = "-d", .replaces = "level"},
    {.name = "level", .target = &limits.level,
     .help = "A depth that also sets how early the endgame is solved",
     .low = 1, .high = kMaxDepth, .alias = "-l", .replaces = "depth"},
    {.name = "wld_empties", .target = &limits.wld_empties,
     .help = "Prove win, draw or loss from this many empty squares",
     .low = 0, .high = kSquareCount, .default_text = std::to_string(kDefaultWldEmpties)},
    {.name = "exact_empties", .target = &limits.exact_empties,
     .help = "Prove the exact score from this many empty squares",
     .low = 0, .high = kSquareCount, .default_text = std::to_string(kDefaultExactEmpties)},
    {.name = "movetime", .target = &limits.movetime,
     .help = "The most seconds to spend on a move",
     .low = 0, .high = kMaxSeconds, .value_name = "SECONDS"},
    {.name = "nodes", .target = &limits.nodes,
     .help = "The most positions to search for a move",
     .low = 1, .high = kMaxNodes},
    {.name = "multipv", .target = &query.request.multipv,
     .help = "How many of the best moves get a score and a line; 64 for all",
     .low = 1, .high = kSquareCount},
    {.name = "skill", .target = &query.style.skill,
     .help = "Play weaker and err as people do; 0 is the weakest",
     .low = 0, .high = kMaxSkill, .replaces = "preset"},
    {.name = "preset", .target = &query.style.preset,
     .help = "Play as one of the classic home-computer programs",
     .choices = preset_names(), .replaces = "skill"},
    {.name = "vary", .target = &query.vary,
     .help = "Choose among the moves that are this close to the best",
     .low = 0, .high = 2 * kMaxDiscs, .value_name = "DISCS"},
    {.name = "book_margin", .target = &query.book_margin,
     .help = "Vary the opening among book moves this close to the best",
     .low = 0, .high = 2 * kMaxDiscs, .value_name = "DISCS"},
    {.name = "seed", .target = &query.seed,
     .help = "Make random choices repeatable",
     .low = 0},
  };
}

std::vector<Setting> search_settings(SearchOptions& options) {
  std::vector<Setting> table = query_settings(options.defaults, options.least_depth);
  table.insert(table.end(), {
    {.name = "threads", .target = &options.threads,
     .help = "How many threads share one search",
     .low = 1, .high = kMaxThreads, .alias = "-t"},
    {.name = "hash", .target = &options.hash_mb,
     .help = "The size of the hash table",
     .low = 0, .high = kMaxHashMb, .value_name = "MB"},
    {.name = "book", .target = &options.book,
     .help = "A JSON opening book to use in place of the built-in one"},
    {.name = "no_book", .target = &options.no_book,
     .help = "Use no opening book, and search every position"},
    {.name = "eval", .target = &options.eval,
     .help = "The evaluation: the built-in network, hand-made terms, or your own weights",
     .value_name = "trained|classic|FILE"},
    {.name = "ordering", .target = &options.ordering,
     .help = "Sort the moves at every node (shallow), or only at the root",
     .choices = {"shallow", "root"}},
    {.name = "cpu", .target = &options.cpu,
     .help = "The instruction set to use",
     .choices = {"auto", "portable", "avx2", "avx512", "neon", "simd128"}},
  });
  return table;
}
// clang-format on

const Setting* find_setting(const std::vector<Setting>& table, std::string_view name) {
  const auto found = std::ranges::find(table, name, &Setting::name);
  return found == table.end() ? nullptr : &*found;
}

void set_query_option(Query& query, std::string_view name, std::optional<std::string_view> text) {
  Query changed = query;
  for (const Setting& setting : query_settings(changed)) {
    if (setting.name == name && text) {
      setting.set(*text);
    } else if (setting.name == name || setting.replaces == name) {
      setting.clear();
    }
  }
  query = std::move(changed);
}

void check_style(const Style& style) {
  if (style.skill && !style.preset.empty()) {
    throw Error(ErrorCode::kBadValue, "a skill and a preset are two opponents; choose one");
  }
}

EngineConfig SearchOptions::engine_config() const {
  EngineConfig config{.threads = threads, .hash_mb = hash_mb, .cpu = resolve_cpu(parse_cpu(cpu))};
  if (eval != "trained" && eval != "classic") {
    config.weights = load_weights(eval);
  }
  return config;
}

BookOptions SearchOptions::book_options() const {
  return {.enabled = !no_book, .file = book};
}

Query SearchOptions::query() const {
  check_style(defaults.style);
  Query query = defaults;
  query.use_book = !no_book;
  query.request.ordering = ordering == "root" ? Ordering::kRootOnly : Ordering::kShallowSearch;
  if (eval == "classic") {
    query.request.classic = ClassicWeights{};
  }
  return query;
}

}  // namespace outflank
