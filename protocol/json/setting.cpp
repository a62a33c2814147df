#include "protocol/json/setting.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <concepts>

#include "book/io/text.hpp"
#include "engine/rules/error.hpp"

namespace outflank {
namespace {

void read_value(const Setting& setting, std::string_view text, bool& value) {
  if (text != "true" && text != "false") {
    throw Error(ErrorCode::kBadValue,
                setting.name + " must be true or false, not " + excerpt(text));
  }
  value = text == "true";
}

template <std::integral T>
void read_value(const Setting& setting, std::string_view text, T& value) {
  constexpr std::int64_t kMin = std::numeric_limits<T>::min();
  constexpr std::int64_t kMax = std::numeric_limits<std::make_signed_t<T>>::max();
  value = static_cast<T>(require_integer(
      text, setting.name,
      setting.low > static_cast<double>(kMin) ? static_cast<std::int64_t>(setting.low) : kMin,
      setting.high < static_cast<double>(kMax) ? static_cast<std::int64_t>(setting.high) : kMax));
}

void read_value(const Setting& setting, std::string_view text, double& value) {
  value = require_number(text, setting.name, setting.low, setting.high);
}

void read_value(const Setting& setting, std::string_view text, std::string& value) {
  const std::vector<std::string>& choices = setting.choices;
  if (!choices.empty() && std::ranges::find(choices, lower_case(text)) == choices.end()) {
    throw Error(ErrorCode::kBadValue, fmt::format("{} must be one of {}, not {}", setting.name,
                                                  fmt::join(choices, ", "), excerpt(text)));
  }
  value = choices.empty() ? std::string(text) : lower_case(text);
}

void read_value(const Setting& setting, std::string_view text, std::filesystem::path& value) {
  if (text.empty()) {
    throw Error(ErrorCode::kBadValue, setting.name + " needs the name of a file");
  }
  value = text;
}

template <class T>
void read_value(const Setting& setting, std::string_view text, std::optional<T>& value) {
  read_value(setting, text, value.emplace());
}

template <class T>
void read_value(const Setting& setting, std::string_view text, std::vector<T>& values) {
  read_value(setting, text, values.emplace_back());
}

template <class T>
constexpr Setting::Type kTypeOf = std::same_as<T, bool>          ? Setting::Type::kBoolean
                                  : std::integral<T>             ? Setting::Type::kInteger
                                  : std::floating_point<T>       ? Setting::Type::kNumber
                                  : std::same_as<T, std::string> ? Setting::Type::kText
                                                                 : Setting::Type::kFile;
template <class T>
constexpr Setting::Type kTypeOf<std::optional<T>> = kTypeOf<T>;
template <class T>
constexpr Setting::Type kTypeOf<std::vector<T>> = kTypeOf<T>;

}  // namespace

Setting::Type Setting::type() const {
  return std::visit([]<class T>(T*) { return kTypeOf<T>; }, target);
}

bool Setting::is_list() const {
  return std::visit(
      [](auto* value) {
        return requires {
          value->emplace_back();
        };
      },
      target);
}

std::string Setting::value_text() const {
  const auto text_of = []<class T>(T* value) -> std::string {
    if constexpr (std::is_arithmetic_v<T>) {
      return *value == T{} ? "" : fmt::to_string(*value);
    } else if constexpr (std::same_as<T, std::string>) {
      return *value;
    } else if constexpr (std::same_as<T, std::filesystem::path>) {
      return value->string();
    } else {
      return "";
    }
  };
  return std::visit(text_of, target);
}

void Setting::set(std::string_view text) const {
  std::visit([&](auto* value) { read_value(*this, text, *value); }, target);
}

void Setting::clear() const {
  std::visit([]<class T>(T* value) { *value = T{}; }, target);
}

}  // namespace outflank
