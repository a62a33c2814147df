#include "tools/cli/command.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

namespace outflank::cli {

Option& Option::required() {
  is_required = true;
  return *this;
}

Option& Option::range(double low, double high) {
  setting.low = low;
  setting.high = high;
  return *this;
}

Option& Option::choices(std::vector<std::string> words) {
  setting.choices = std::move(words);
  return *this;
}

Option& Option::value_name(std::string name) {
  setting.value_name = std::move(name);
  return *this;
}

Option& Option::output(Output kind) {
  output_kind = kind;
  return *this;
}

std::vector<std::string> Option::spellings() const {
  return setting.alias.empty() ? std::vector{setting.name}
                               : std::vector{setting.alias, setting.name};
}

std::string Option::value_label() const {
  if (!setting.value_name.empty()) {
    return setting.value_name;
  }
  constexpr std::array kTypeLabels{"", "N", "NUMBER", "TEXT", "FILE"};
  return setting.choices.empty() ? kTypeLabels.at(static_cast<std::size_t>(setting.type()))
                                 : fmt::format("{}", fmt::join(setting.choices, "|"));
}

std::string Option::help() const {
  return setting.help + (setting.default_text.empty() ? "" : " [" + setting.default_text + "]");
}

Command& Command::subcommand(std::string word, std::string summary) {
  return subcommands.emplace_back(Command{std::move(word), std::move(summary)});
}

Option& Command::add(Setting setting) {
  if (setting.default_text.empty()) {
    setting.default_text = setting.value_text();
  }
  return options.emplace_back(Option{std::move(setting)});
}

Option& Command::add_named(const std::string& names, Setting::Target target, std::string help) {
  const std::size_t comma = names.find(',');
  return add({.name = names.substr(comma + 1),
              .target = target,
              .help = std::move(help),
              .alias = comma == std::string::npos ? "" : names.substr(0, comma)});
}

void Command::overrides(const std::string& flag, const std::vector<std::string>& keys) {
  for (const std::string& key : keys) {
    yielding_keys.emplace_back(flag, key);
  }
}

std::vector<CommandPath> all_commands(const Command& command, const std::string& parent) {
  std::vector<CommandPath> paths{{parent + command.name, command}};
  for (const Command& inner : command.subcommands) {
    for (const CommandPath& path : all_commands(inner, paths.front().words + " ")) {
      paths.push_back(path);
    }
  }
  return paths;
}

}  // namespace outflank::cli
