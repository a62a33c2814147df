#include "tools/cli/command.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "book/io/text.hpp"
#include "engine/rules/error.hpp"

namespace outflank::cli {

Option& Option::required() {
  required_ = true;
  return *this;
}

Option& Option::range(double low, double high) {
  low_ = low;
  high_ = high;
  return *this;
}

Option& Option::choices(std::vector<std::string> words) {
  choices_ = std::move(words);
  value_name_ = fmt::format("{}", fmt::join(choices_, "|"));
  return *this;
}

Option& Option::value_name(std::string name) {
  value_name_ = std::move(name);
  return *this;
}

Option& Option::output(Output kind) {
  output_ = kind;
  return *this;
}

std::string Option::name() const {
  return names_.substr(names_.rfind(',') + 1);
}

void Option::set(const std::string& text) {
  store_(*this, text);
  given_text_ = text;
  given_ = true;
}

void Option::describe_default(double value) {
  default_text_ = value == 0 ? "" : fmt::format("{}", value);
}

std::int64_t Option::read_integer(const std::string& text, std::int64_t min,
                                  std::int64_t max) const {
  return require_integer(text, name(),
                         low_ > static_cast<double>(min) ? static_cast<std::int64_t>(low_) : min,
                         high_ < static_cast<double>(max) ? static_cast<std::int64_t>(high_) : max);
}

void Option::read(const std::string& text, bool& target) const {
  if (text != "true" && text != "false") {
    throw Error(ErrorCode::kBadValue, name() + " must be true or false, not " + excerpt(text));
  }
  target = text == "true";
}

void Option::read(const std::string& text, int& target) const {
  target = static_cast<int>(
      read_integer(text, std::numeric_limits<int>::min(), std::numeric_limits<int>::max()));
}

void Option::read(const std::string& text, std::int64_t& target) const {
  target = read_integer(text, std::numeric_limits<std::int64_t>::min(),
                        std::numeric_limits<std::int64_t>::max());
}

void Option::read(const std::string& text, std::uint64_t& target) const {
  target = read_integer(text, 0, std::numeric_limits<std::int64_t>::max());
}

void Option::read(const std::string& text, double& target) const {
  target = require_number(text, name(), low_, high_);
}

void Option::read(const std::string& text, std::string& target) const {
  target = choices_.empty() ? text : lower_case(text);
  if (!choices_.empty() && std::ranges::find(choices_, target) == choices_.end()) {
    throw Error(ErrorCode::kBadValue, fmt::format("{} must be one of {}, not {}", name(),
                                                  fmt::join(choices_, ", "), excerpt(text)));
  }
}

void Option::read(const std::string& text, std::filesystem::path& target) const {
  if (text.empty()) {
    throw Error(ErrorCode::kBadValue, name() + " needs the name of a file");
  }
  target = text;
}

Command::Command(std::string name, std::string description)
    : name_(std::move(name)), description_(std::move(description)) {}

Command& Command::subcommand(std::string name, std::string description) {
  return subcommands_.emplace_back(std::move(name), std::move(description));
}

void Command::footer(std::string text) {
  footer_ = std::move(text);
}

Option& Command::flag(std::string names, bool& target, std::string help) {
  Option& added = option(std::move(names), target, std::move(help));
  added.is_flag_ = true;
  return added;
}

void Command::overrides(const std::string& flag, const std::vector<std::string>& keys) {
  for (const std::string& key : keys) {
    overrides_.emplace_back(flag, key);
  }
}

void Command::run(std::function<int()> action) {
  action_ = std::move(action);
}

}  // namespace outflank::cli
