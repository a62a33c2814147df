#include "tools/match/settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "book/analysis/ladder.hpp"
#include "book/io/atomic_file.hpp"
#include "book/io/input.hpp"
#include "book/io/text.hpp"
#include "engine/rules/checksum.hpp"
#include "engine/rules/error.hpp"

namespace outflank::match {
namespace {

constexpr const char* kSettingsFormat = "outflank-match";
constexpr int kSettingsVersion = 1;
constexpr std::size_t kMaxSettingsBytes = std::size_t{16} << 20;

// "2x100 3x100": the engines and the games of each.
constexpr const char* kEarlierSizes = "the sizes before engines were added";

std::string engine_prefix(std::size_t engine) {
  return fmt::format("engine {} ", engine + 1);
}

std::string value_of(const Settings& settings, const std::string& name) {
  const auto found = settings.find(name);
  return found == settings.end() ? "" : found->second;
}

void add_limits(Settings& settings, const std::string& prefix, const MoveLimits& limits) {
  if (limits.depth) {
    settings[prefix + "depth"] = std::to_string(*limits.depth);
  }
  if (limits.nodes) {
    settings[prefix + "nodes"] = std::to_string(*limits.nodes);
  }
  if (limits.movetime) {
    settings[prefix + "movetime"] = fmt::format("{}", *limits.movetime);
  }
  if (limits.clock) {
    settings[prefix + "clock"] = fmt::format("{}+{}", limits.clock->base, limits.clock->increment);
  }
}

void add_engine(Settings& settings, std::size_t index, const EngineSpec& engine) {
  const std::string prefix = engine_prefix(index);
  settings[prefix + "name"] = engine.name;
  settings[prefix + "command"] = printable(engine.target());
  if (!engine.folder.empty()) {
    settings[prefix + "dir"] = printable(engine.folder);
  }
  if (engine.rung.find("level") != std::string::npos) {  // The ladder changes with the weights.
    settings[prefix + "ladder"] = fmt::format("{:016x}", checksum(ladder_text(builtin_ladder())));
  }
  if (engine.own_limits) {
    settings[prefix + "limits"] = "its own";
    add_limits(settings, prefix, *engine.own_limits);
  }
}

std::string shown_value(const std::string& value) {
  return value.empty() ? "not set" : "'" + printable(value) + "'";
}

// Changes `saved` as far as --extend allows on the way to `wanted`.
void extend_settings(Settings& saved, const Settings& wanted, const MatchConfig& config) {
  const MatchConfig before = outline_of(saved);
  const auto allow = [&](const std::string& name) { saved[name] = value_of(wanted, name); };
  if (config.games > before.games) {
    allow("--games");
  }
  // A test that has begun must keep its opponents.
  if (config.engines.size() <= before.engines.size() || before.sprt) {
    return;
  }
  allow(kEarlierSizes);
  if (before.engines.size() == 2) {  // Two engines play the same games either way.
    allow("--gauntlet");
  }
  for (std::size_t engine = before.engines.size(); engine < config.engines.size(); ++engine) {
    add_engine(saved, engine, config.engines[engine]);
  }
}

std::vector<std::string> describe_changes(Settings saved, const Settings& wanted) {
  for (const auto& [name, value] : wanted) {
    saved.try_emplace(name);
  }
  std::vector<std::string> changes;
  for (const auto& [name, value] : saved) {
    if (const std::string now = value_of(wanted, name); value != now) {
      changes.push_back(fmt::format("{} was {} and is now {}", printable(name), shown_value(value),
                                    shown_value(now)));
    }
  }
  return changes;
}

}  // namespace

std::string openings_setting(const Openings& openings) {
  return fmt::format("{} openings, {:016x}", openings.size(), openings.fingerprint());
}

Settings settings_of(const MatchConfig& config, const Openings& openings) {
  Settings settings{{"--games", std::to_string(config.games)},
                    {"--seed", std::to_string(config.seed)},
                    {"--margin", fmt::format("{}", config.margin)},
                    {"--openings", openings_setting(openings)}};
  add_limits(settings, "--", config.limits);
  if (config.timeout_caps_clock) {
    settings["--timeout"] = fmt::format("{}", config.timeout);
  }
  if (config.gauntlet) {
    settings["--gauntlet"] = "true";
  }
  if (config.sprt) {
    const auto [elo0, elo1, alpha, beta] = *config.sprt;
    settings["--sprt"] = fmt::format("{},{},{},{}", elo0, elo1, alpha, beta);
  }
  for (std::size_t index = 0; index < config.engines.size(); ++index) {
    add_engine(settings, index, config.engines[index]);
  }
  for (const auto [engines, games] : config.earlier_sizes) {
    std::string& sizes = settings[kEarlierSizes];
    sizes += fmt::format("{}{}x{}", sizes.empty() ? "" : " ", engines, games);
  }
  return settings;
}

MatchConfig outline_of(const Settings& settings) {
  try {
    MatchConfig config{.gauntlet = settings.contains("--gauntlet")};
    config.games = require_integer(value_of(settings, "--games"), "--games", 1, kMaxMatchGames);
    while (config.engines.size() < kMaxEngines) {
      const std::string name = value_of(settings, engine_prefix(config.engines.size()) + "name");
      if (name.empty()) {
        break;
      }
      config.engines.push_back({.name = printable(name)});
    }
    if (settings.contains("--sprt")) {
      config.sprt = parse_sprt(settings.at("--sprt"));
    }
    const std::string sizes = value_of(settings, kEarlierSizes);
    for (std::string_view size : split_words(sizes)) {
      MatchSize& earlier = config.earlier_sizes.emplace_back();
      earlier.engines = require_integer(take_field(size, 'x'), "an earlier number of engines", 2,
                                        std::ssize(config.engines) - 1);
      earlier.games = require_integer(size, "an earlier number of games", 1,
                                      static_cast<std::int64_t>(config.games));
    }
    return config;
  } catch (const Error& failure) {
    throw Error(ErrorCode::kBadMatch, fmt::format("match.json is damaged: {}", failure.what()));
  }
}

void adopt_history(MatchConfig& config, const Settings& saved) {
  const MatchConfig before = outline_of(saved);
  const std::size_t kept = std::min(before.engines.size(), config.engines.size());
  for (std::size_t index = 0; index < kept; ++index) {
    EngineSpec& engine = config.engines[index];
    if (engine.name.empty() &&
        value_of(saved, engine_prefix(index) + "command") == printable(engine.target())) {
      engine.name = before.engines[index].name;
    }
  }
  config.earlier_sizes = before.earlier_sizes;
  if (config.extend && !before.sprt && config.engines.size() > before.engines.size()) {
    config.earlier_sizes.push_back({before.engines.size(), before.games});
  }
}

std::filesystem::path settings_path(const std::filesystem::path& folder) {
  return folder / "match.json";
}

SettingsFile read_settings(const std::filesystem::path& file) {
  try {
    const auto document = nlohmann::json::parse(read_text_file(file, kMaxSettingsBytes));
    if (document.at("format") != kSettingsFormat) {
      throw Error(ErrorCode::kBadMatch, file.string() + " does not describe a match");
    }
    if (const int version = document.at("version").get<int>(); version != kSettingsVersion) {
      throw Error(ErrorCode::kBadMatch, fmt::format("{} has version {}, and this program reads {}",
                                                    file.string(), version, kSettingsVersion));
    }
    SettingsFile content{document.at("settings").get<Settings>()};
    if (document.contains("checksums")) {
      content.checksums = document["checksums"].get<Checksums>();
    }
    return content;
  } catch (const nlohmann::json::exception& failure) {
    throw Error(ErrorCode::kBadMatch, file.string() + " is damaged: " + printable(failure.what()));
  }
}

void write_settings(const std::filesystem::path& file, const SettingsFile& content) {
  nlohmann::ordered_json document{
      {"format", kSettingsFormat}, {"version", kSettingsVersion}, {"settings", content.settings}};
  if (content.checksums) {
    document["checksums"] = *content.checksums;
  }
  replace_file(file, document.dump(2) + '\n');
}

void require_same_settings(const Settings& saved, const Settings& wanted,
                           const MatchConfig& config) {
  Settings extended = saved;
  extend_settings(extended, wanted, config);
  const std::vector<std::string> changes =
      describe_changes(config.extend ? extended : saved, wanted);
  if (!changes.empty()) {
    const bool could_extend = describe_changes(extended, wanted).empty();
    throw Error(ErrorCode::kOtherSettings,
                fmt::format("{} holds a match with other settings: {}. {}", config.folder.string(),
                            fmt::join(changes, "; "),
                            could_extend ? "Add --extend to play on."
                                         : "Restore them, or choose another --out."));
  }
}

}  // namespace outflank::match
