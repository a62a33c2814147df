#include "tools/cli/search_options.hpp"

#include <algorithm>

#include "book/analysis/preset.hpp"
#include "engine/machine.hpp"

namespace outflank::cli {
namespace {

void add_as_flag(Command& command, Setting setting) {
  setting.name.insert(0, "--");
  std::ranges::replace(setting.name, '_', '-');
  if (!setting.replaces.empty()) {
    command.overrides(setting.name, {"--" + std::string(setting.replaces)});
  }
  command.add(std::move(setting));
}

// A skill or a preset brings its own depth, thresholds, evaluation and book. So one in the config
// must yield when any of those is typed, or the flag would have no effect.
void add_search_overrides(Command& command) {
  std::vector<std::string> deaf_to_depth{"--skill"};
  for (const std::string& name : preset_names()) {
    if (find_preset(name).default_depth == 0) {
      deaf_to_depth.push_back("--preset=" + name);
    }
  }
  for (const char* flag : {"--depth", "--level"}) {
    command.overrides(flag, deaf_to_depth);
  }
  for (const char* flag :
       {"--wld-empties", "--exact-empties", "--eval", "--book", "--book-margin"}) {
    command.overrides(flag, {"--skill", "--preset"});
  }
  for (const char* flag : {"--book", "--book-margin"}) {
    command.overrides(flag, {"--no-book"});
  }
  command.overrides("--vary", {"--skill"});
  command.overrides("--ordering=shallow", {"--preset=nascom"});
}

}  // namespace

int core_count() {
  return std::min(usable_cores(), kMaxThreads);
}

void add_search_options(Command& command, SearchOptions& options) {
  for (const Setting& setting : search_settings(options)) {
    if (setting.name != "multipv") {
      add_as_flag(command, setting);
    }
  }
  add_search_overrides(command);
}

void add_search_option(Command& command, SearchOptions& options, std::string_view name) {
  add_as_flag(command, *find_setting(search_settings(options), name));
}

}  // namespace outflank::cli
