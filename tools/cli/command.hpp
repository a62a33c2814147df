// How a command declares its options and its action.
//
//   void add_perft_command(cli::Command& program) {
//     cli::Command& command = program.subcommand("perft", "Count the lines of N plies");
//     int& depth = command.state<int>();
//     command.option("N", depth, "Plies").range(0, 60).required();
//     command.run([&depth] { ...; return cli::kDone; });
//   }
//
// Every command also gets --help, --version, --log-file, --log-level, --json-errors and, unless it
// declares its own, --config. If an action throws, the error is printed and the exit status is 2.
//
// Commands do not call CLI11 themselves, for two reasons. It is slow to compile, so only parser.cpp
// includes it. And the config, the completion scripts and the manual page read these options too.
#pragma once

#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "protocol/json/setting.hpp"
#include "tools/cli/outputs.hpp"

namespace outflank::cli {

inline constexpr int kDone = 0;
inline constexpr int kCheckFailed = 1;
inline constexpr int kBadInput = 2;

struct Option {
  Setting setting;  // Named "--depth", or "FILE" for a positional argument.
  bool is_required = false;
  std::optional<Output> output_kind{};
  std::optional<std::string> given_text{};  // The last value, from the command line or the config.

  Option& required();
  Option& range(double low, double high);
  Option& choices(std::vector<std::string> words);
  Option& value_name(std::string name);
  Option& output(Output kind);  // Marks it as naming a file that the command writes.

  bool given() const { return given_text.has_value(); }
  bool is_named(const std::string& flag) const {
    return flag == setting.name || flag == setting.alias;
  }
  bool is_positional() const { return !setting.name.starts_with('-'); }
  bool is_flag() const { return setting.type() == Setting::Type::kBoolean; }
  std::vector<std::string> spellings() const;  // "-d" and "--depth".
  std::string value_label() const;             // "N", "FILE" or "shallow|root".
  std::string help() const;                    // With the default.
};

struct Command {
  std::string name;
  std::string description;
  std::string footer_text{};
  std::list<Option> options{};
  std::list<Command> subcommands{};
  std::vector<std::pair<std::string, std::string>> yielding_keys{};  // A flag, and a config key.
  std::vector<std::shared_ptr<void>> states{};
  std::function<int()> action{};  // Returns the exit status. Without one, a subcommand is needed.
  // In place of options and an action, for a command that takes another program's place and reads
  // that program's arguments itself. It also runs if the program's file name contains its name.
  std::function<int(const std::vector<std::string>& arguments)> stand_in{};

  Command& subcommand(std::string word, std::string summary);
  void footer(std::string text) { footer_text = std::move(text); }  // It ends --help.
  void run(std::function<int()> body) { action = std::move(body); }

  // `names` is "--depth" or "-d,--depth", or "FILE" for a positional argument. The value that the
  // target already has is the default. If the target is a vector, the option may be repeated.
  template <class T>
  Option& option(const std::string& names, T& target, std::string help) {
    return add_named(names, &target, std::move(help));
  }
  Option& flag(const std::string& names, bool& target, std::string help) {
    return add_named(names, &target, std::move(help));
  }
  Option& add(Setting setting);

  // When `flag` is typed, the config's `keys` are left out, as its own key always is. Name the keys
  // that would undo the flag or be refused beside it. "--game=tris" stands for that value alone.
  void overrides(const std::string& flag, const std::vector<std::string>& keys);

  // A new T that lives as long as the command: the place for its options' targets.
  template <class T>
  T& state() {
    return *static_cast<T*>(states.emplace_back(std::make_shared<T>()).get());
  }

 private:
  Option& add_named(const std::string& names, Setting::Target target, std::string help);
};

struct CommandPath {
  std::string words;  // Such as "outflank book show".
  const Command& command;
};

// The command and all below it, each before its own subcommands.
std::vector<CommandPath> all_commands(const Command& command, const std::string& parent = "");

// Reads the arguments, runs the chosen command and returns the exit status.
int run_program(Command& program, int argc, const char* const* argv);

}  // namespace outflank::cli
