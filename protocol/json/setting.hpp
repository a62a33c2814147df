// A value that a user can set, with its rules. Flags, config files, JSON requests and the dialects'
// commands all store their values through it, so they all accept and refuse the same things.
#pragma once

#include <cstdint>
#include <filesystem>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace outflank {

struct Setting {
  enum class Type : std::uint8_t { kBoolean, kInteger, kNumber, kText, kFile };

  // The variable that takes the value. Its type is the setting's type.
  using Target =
      std::variant<bool*, int*, std::int64_t*, std::uint64_t*, double*, std::string*,
                   std::filesystem::path*, std::optional<int>*, std::optional<std::uint64_t>*,
                   std::optional<double>*, std::optional<std::string>*, std::vector<std::string>*,
                   std::vector<std::filesystem::path>*>;

  std::string name;
  Target target;
  std::string help{};
  double low = std::numeric_limits<double>::lowest();  // The range of a number.
  double high = std::numeric_limits<double>::max();
  std::vector<std::string> choices{};  // If there are any, a text must be one of them, in any case.
  std::string value_name{};            // What the help calls the value, if not by its type.
  std::string default_text{};          // What applies while an optional target is empty.
  std::string alias{};                 // Another flag for it, such as "-d".
  std::string_view replaces{};         // The setting that says the same thing in another way.

  Type type() const;
  bool is_list() const;
  std::string value_text() const;  // Empty for zero, for none and for a list.

  void set(std::string_view text) const;  // Adds to a list. Throws Error kBadValue.
  void clear() const;
};

}  // namespace outflank
