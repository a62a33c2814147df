#include "tools/match/settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "book/io/atomic_file.hpp"
#include "book/io/input.hpp"
#include "book/io/text.hpp"
#include "engine/rules/error.hpp"

namespace outflank::match {
namespace {

constexpr const char* kSettingsFormat = "outflank-match";
constexpr int kSettingsVersion = 1;
constexpr std::size_t kMaxSettingsBytes = std::size_t{16} << 20;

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

void add_engine(Settings& settings, std::size_t number, const EngineSpec& engine) {
  const std::string prefix = fmt::format("engine {} ", number);
  settings[prefix + "name"] = engine.name;
  settings[prefix + "command"] = printable(engine.target());
  if (!engine.folder.empty()) {
    settings[prefix + "dir"] = printable(engine.folder);
  }
  if (engine.own_limits) {
    settings[prefix + "limits"] = "its own";
    add_limits(settings, prefix, *engine.own_limits);
  }
}

std::string shown_value(const std::string& value) {
  return value.empty() ? "not set" : "'" + printable(value) + "'";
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
    add_engine(settings, index + 1, config.engines[index]);
  }
  return settings;
}

std::filesystem::path settings_path(const MatchConfig& config) {
  return config.folder / "match.json";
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

void require_same_settings(Settings saved, Settings wanted, const MatchConfig& config) {
  const bool more_games = parse_decimal(saved["--games"]) < static_cast<double>(config.games);
  if (more_games && config.extend) {
    saved["--games"] = wanted["--games"];
  }
  for (const auto& [name, value] : wanted) {
    saved.try_emplace(name);
  }
  std::vector<std::string> changes;
  for (const auto& [name, value] : saved) {
    if (value != wanted[name]) {
      changes.push_back(fmt::format("{} was {} and is now {}", printable(name), shown_value(value),
                                    shown_value(wanted[name])));
    }
  }
  if (!changes.empty()) {
    const bool could_extend = more_games && !config.extend && changes.size() == 1;
    throw Error(ErrorCode::kOtherSettings,
                fmt::format("{} holds a match with other settings: {}. {}", config.folder.string(),
                            fmt::join(changes, "; "),
                            could_extend ? "Add --extend to play on."
                                         : "Restore them, or choose another --out."));
  }
}

}  // namespace outflank::match
