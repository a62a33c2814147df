#include "tools/cli/search_options.hpp"

#include <algorithm>

#include "book/analysis/preset.hpp"
#include "book/analysis/skill.hpp"
#include "book/analysis/style.hpp"
#include "engine/machine.hpp"
#include "protocol/json/limits.hpp"

namespace outflank::cli {
namespace {

// A skill or a preset brings its own depth, thresholds, evaluation and book.
void add_search_overrides(Command& command) {
  std::vector<std::string> deaf_to_depth{"--skill"};
  for (const std::string& name : preset_names()) {
    if (find_preset(name).default_depth == 0) {
      deaf_to_depth.push_back("--preset=" + name);
    }
  }
  for (const char* flag : {"--depth", "--level"}) {
    command.overrides(flag, {"--depth", "--level"});
    command.overrides(flag, deaf_to_depth);
  }
  for (const char* flag : {"--skill", "--preset", "--wld-empties", "--exact-empties", "--eval",
                           "--book", "--book-margin"}) {
    command.overrides(flag, {"--skill", "--preset"});
  }
  for (const char* flag : {"--book", "--book-margin"}) {
    command.overrides(flag, {"--no-book"});
  }
  command.overrides("--ordering=shallow", {"--preset=nascom"});
}

}  // namespace

int core_count() {
  return std::min(usable_cores(), kMaxThreads);
}

EngineConfig SearchOptions::engine_config() const {
  EngineConfig config{.threads = threads, .hash_mb = hash_mb, .cpu = resolve_cpu(parse_cpu(cpu))};
  if (eval != "trained" && eval != "classic") {
    config.weights = load_weights(eval);
  }
  return config;
}

BookOptions SearchOptions::book_options() const {
  return {.enabled = !no_book, .file = book, .margin = book_margin};
}

Query SearchOptions::query() const {
  check_style(style);
  Query query{.style = style, .use_book = !no_book, .seed = seed};
  query.request.limits = limits;
  query.request.ordering = ordering == "root" ? Ordering::kRootOnly : Ordering::kShallowSearch;
  if (eval == "classic") {
    query.request.classic = ClassicWeights{};
  }
  return query;
}

void add_search_options(Command& command, SearchOptions& options) {
  Limits& limits = options.limits;
  command.option("-d,--depth", limits.depth, "Midgame plies [10]").range(1, kMaxDepth);
  command.option("--wld-empties", limits.wld_empties, "Prove win, draw or loss from N empties [13]")
      .range(0, kSquareCount);
  command.option("--exact-empties", limits.exact_empties, "Solve exactly from N empties [11]")
      .range(0, kSquareCount);
  command.option("-l,--level", limits.level, "Depth N, with both thresholds raised to match")
      .range(1, kMaxDepth);
  command.option("--movetime", limits.movetime, "Seconds a move")
      .range(0, kMaxSeconds)
      .value_name("SECONDS");
  command.option("--nodes", limits.nodes, "Nodes a move").range(1, kMaxNodes);
  command.option("-t,--threads", options.threads, "Threads for one search").range(1, kMaxThreads);
  command.option("--hash", options.hash_mb, "Size of the hash table")
      .range(0, kMaxHashMb)
      .value_name("MB");
  command.option("--book", options.book, "A JSON book in place of the built-in one");
  command.flag("--no-book", options.no_book, "Search every position");
  command.option("--book-margin", options.book_margin, "Vary among book moves this near the best")
      .range(0, 2 * kMaxDiscs)
      .value_name("DISCS");
  command.option("--seed", options.seed, "Make random choices repeatable");
  add_eval_option(command, options.eval);
  command.option("--preset", options.style.preset, "Play as a classic engine")
      .choices(preset_names());
  command.option("--skill", options.style.skill, "Weaker, human-like play").range(0, kMaxSkill);
  command
      .option("--ordering", options.ordering, "Order the moves of every node, or of the root alone")
      .choices({"shallow", "root"});
  add_cpu_option(command, options.cpu);
  add_search_overrides(command);
}

void add_eval_option(Command& command, std::string& eval) {
  command.option("--eval", eval, "The evaluation").value_name("trained|classic|FILE");
}

void add_cpu_option(Command& command, std::string& cpu) {
  command.option("--cpu", cpu, "The instruction set")
      .choices({"auto", "portable", "avx2", "avx512", "neon"});
}

}  // namespace outflank::cli
