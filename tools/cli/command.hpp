// How a command declares its options and its action. It hides the parser, which is slow to compile.
//
//   void add_perft_command(cli::Command& program) {
//     cli::Command& command = program.subcommand("perft", "Count the lines of N plies");
//     int& depth = command.state<int>();
//     command.option("N", depth, "Plies").range(0, 60).required();
//     command.run([&depth] { ...; return cli::kDone; });
//   }
//
// Every command also gets --help, --version, --log-file, --log-level and, unless it declares its
// own, --config. An exception that leaves an action is printed, and the exit status is 2.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <limits>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "tools/cli/outputs.hpp"

namespace outflank::cli {

inline constexpr int kDone = 0;
inline constexpr int kCheckFailed = 1;
inline constexpr int kBadInput = 2;

class Option {
 public:
  Option& required();
  Option& range(double low, double high);           // Of a number.
  Option& choices(std::vector<std::string> words);  // Of a string; read in any case.
  Option& value_name(std::string name);             // What --help calls the value.
  Option& output(Output kind);                      // Of a file that the command writes.

  bool given() const { return given_; }  // On the command line or in the config.

 private:
  friend class Command;
  friend class Parser;

  enum class Type : std::uint8_t { kNumber, kText, kFile };

  std::string name() const;  // "--depth", or "FILE" for a positional one.
  void set(const std::string& text);

  void read(const std::string& text, bool& target) const;
  void read(const std::string& text, int& target) const;
  void read(const std::string& text, std::int64_t& target) const;
  void read(const std::string& text, std::uint64_t& target) const;
  void read(const std::string& text, double& target) const;
  void read(const std::string& text, std::string& target) const;
  void read(const std::string& text, std::filesystem::path& target) const;
  template <class T>
  void read(const std::string& text, std::optional<T>& target) const {
    read(text, target.emplace());
  }
  template <class T>
  void read(const std::string& text, std::vector<T>& target) const {
    read(text, target.emplace_back());
  }
  std::int64_t read_integer(const std::string& text, std::int64_t min, std::int64_t max) const;

  template <class T>
  void describe(const T& target) {
    if constexpr (std::is_arithmetic_v<T>) {
      value_name_ = std::is_integral_v<T> ? "N" : "NUMBER";
      type_ = Type::kNumber;
      describe_default(static_cast<double>(target));
    } else {
      value_name_ = std::is_same_v<T, std::string> ? "TEXT" : "FILE";
      type_ = std::is_same_v<T, std::string> ? Type::kText : Type::kFile;
      default_text_ = target;
    }
  }
  template <class T>
  void describe(const std::optional<T>& /*target*/) {
    describe(T{});
  }
  template <class T>
  void describe(const std::vector<T>& /*target*/) {
    describe(T{});
    repeats_ = true;
  }
  void describe_default(double value);

  std::string names_;
  std::string help_;
  std::string value_name_;
  std::string default_text_;
  std::string given_text_;  // The last value that was given.
  Type type_ = Type::kText;
  std::optional<Output> output_;
  std::vector<std::string> choices_;
  double low_ = std::numeric_limits<double>::lowest();
  double high_ = std::numeric_limits<double>::max();
  bool is_flag_ = false;
  bool repeats_ = false;
  bool required_ = false;
  bool given_ = false;
  std::function<void(const Option&, const std::string&)> store_;
};

class Command {
 public:
  Command(std::string name, std::string description);

  Command& subcommand(std::string name, std::string description);
  void footer(std::string text);  // Ends --help: examples, say.

  // `names` is "--depth" or "-d,--depth", or "FILE" for a positional argument. The target is an
  // int, an int64_t, a uint64_t, a double, a string or a path; an optional one; or a vector of
  // them, if the option may be repeated. A value that it already has is its default.
  template <class T>
  Option& option(std::string names, T& target, std::string help) {
    Option& added = options_.emplace_back();
    added.names_ = std::move(names);
    added.help_ = std::move(help);
    added.store_ = [&target](const Option& self, const std::string& text) {
      self.read(text, target);
    };
    added.describe(target);
    return added;
  }
  Option& flag(std::string names, bool& target, std::string help);

  // When `flag` is typed, the config's `keys` are left out, as its own key always is. Name the keys
  // that would undo the flag or be refused beside it. "--game=tris" stands for that value alone.
  void overrides(const std::string& flag, const std::vector<std::string>& keys);

  // A new T that lives as long as the command: the place for its options' targets.
  template <class T>
  T& state() {
    return *static_cast<T*>(states_.emplace_back(std::make_shared<T>()).get());
  }

  // The action returns the exit status. A command without one needs a subcommand.
  void run(std::function<int()> action);

 private:
  friend class Parser;

  std::string name_;
  std::string description_;
  std::string footer_;
  std::list<Option> options_;
  std::vector<std::pair<std::string, std::string>> overrides_;  // A flag, and a key that yields.
  std::list<Command> subcommands_;
  std::vector<std::shared_ptr<void>> states_;
  std::function<int()> action_;
};

// Reads the arguments, runs the chosen command and returns the exit status.
int run_program(Command& program, int argc, const char* const* argv);

}  // namespace outflank::cli
