// Fills a command's options from the command line and the config, and runs it.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>

#include <algorithm>
#include <map>

#include "book/games/board_text.hpp"
#include "book/io/text.hpp"
#include "book/io/waiting.hpp"
#include "engine/rules/error.hpp"
#include "protocol/json/config.hpp"
#include "protocol/json/version.hpp"
#include "protocol/session/log.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/errors.hpp"
#include "tools/cli/standard_output.hpp"

namespace outflank::cli {
namespace {

// An option that does not exist may have been given a secret, as in --password=WORD.
std::string without_value(const std::string& argument) {
  return argument.starts_with("--") ? argument.substr(0, argument.find('=')) : argument;
}

// CLI11 only sorts the arguments by option. Each Setting reads its own value, so that a config is
// held to the same rules as the command line, and so that 010 is ten, where CLI11 reads eight.
class Parser {
 public:
  explicit Parser(Command& program) : program_(program), app_(program.description, program.name) {
    declare(program, app_);
  }

  int run(int argc, const char* const* argv) {
    std::vector<std::string> arguments = reversed_arguments(argc, argv);
    // Looked for first, so that it also holds for a mistake in the other arguments.
    write_errors_as_json(std::ranges::count(arguments, "--json-errors") > 0);
    try {
      app_.parse(std::move(arguments));
    } catch (const CLI::Success& help_or_version) {
      return app_.exit(help_or_version);
    } catch (const CLI::ExtrasError& failure) {
      const std::vector<std::string> extras = app_.remaining(true);
      throw usage_error(extras.empty() ? failure.what()
                                       : excerpt(without_value(as_typed(extras.front()))) +
                                             " is not a command, an option or an argument here");
    } catch (const CLI::ParseError& failure) {
      throw usage_error(failure.what());
    }
    const std::vector<Command*> path = chosen_path();
    Command& command = *path.back();
    for (Command* level : path) {
      take_arguments(*level, command);
    }
    if (!config_.empty()) {
      take_config(command);
    }
    write_errors_as_json(json_errors_);
    check_complete(command);
    check_outputs(outputs_of(command));
    const char* default_level = log_file_.empty() ? "warning" : "info";
    logging::configure(logging::parse_level(log_level_.value_or(default_level)), log_file_);
    return command.action();
  }

 private:
  // CLI11 wants the arguments backwards, and would misread two kinds. A board such as "--XO..."
  // gets a blank in front, or it would be an option. A name such as "[a,b]" gets a zero byte at
  // its end, or it would be a list; as_typed() takes that off again.
  static std::vector<std::string> reversed_arguments(int argc, const char* const* argv) {
    std::vector<std::string> arguments;
    for (int i = argc - 1; i > 0; --i) {
      const std::string argument = argv[i];
      const bool is_board = argument.starts_with('-') && looks_like_board(argument);
      arguments.push_back(is_board ? " " + argument : argument);
      if (argument.ends_with(']')) {
        arguments.back() += '\0';
      }
    }
    return arguments;
  }

  static std::string as_typed(std::string argument) {
    std::erase(argument, '\0');
    return argument;
  }

  static Option* find(Command& command, const std::string& name) {
    const auto found = std::ranges::find_if(
        command.options, [&name](const Option& option) { return option.is_named(name); });
    return found == command.options.end() ? nullptr : &*found;
  }

  static void give(Option& option, const std::string& text) {
    option.setting.set(text);
    option.given_text = text;
  }

  void add_common_options(Command& command) {
    if (find(command, "--config") == nullptr) {
      command.option("--config", config_, "A JSON file of options; what you type overrides it");
    }
    command.option("--log-file", log_file_, "Append the log to this file instead of stderr")
        .output(Output::kLog);
    command
        .option("--log-level", log_level_, "debug (the whole dialogue), info, warning, error, off")
        .value_name("LEVEL");
    command.flag("--json-errors", json_errors_, "Write each error to stderr as a line of JSON");
  }

  void declare(Command& command, CLI::App& app) {
    apps_[&command] = &app;
    app.allow_windows_style_options(false);  // Or /games/a.pgn would be an option there.
    app.set_version_flag("--version", program_.name + " " + std::string(version()));
    app.footer(command.footer_text);
    app.require_subcommand(0, 1);
    if (command.action) {
      add_common_options(command);
    }
    for (const Option& option : command.options) {
      arguments_[&option] = declare(option, app);
    }
    for (Command& inner : command.subcommands) {
      declare(inner, *app.add_subcommand(inner.name, inner.description));
    }
  }

  static CLI::Option* declare(const Option& option, CLI::App& app) {
    const std::string names = fmt::format("{}", fmt::join(option.spellings(), ","));
    const std::string help = option.help();
    if (option.is_flag()) {
      return app.add_flag(names, help);
    }
    CLI::Option* added = app.add_option(names, CLI::callback_t{}, help);
    added->take_all();
    if (!added->get_positional()) {
      added->type_name(option.value_label());
    } else if (option.setting.is_list()) {
      added->expected(1, -1)->allow_extra_args();
    }
    return added->required(option.is_required && added->get_positional());
  }

  std::vector<Command*> chosen_path() const {
    std::vector<Command*> path{&program_};
    for (std::size_t level = 0; level < path.size(); ++level) {
      for (Command& inner : path[level]->subcommands) {
        if (apps_.at(&inner)->count() > 0) {
          path.push_back(&inner);
        }
      }
    }
    return path;
  }

  Error usage_error(const std::string& message) const {
    std::string words;
    for (const Command* command : chosen_path()) {
      words += command->name + " ";
    }
    return {ErrorCode::kBadUsage, message + "\nSee '" + words + "--help'."};
  }

  // An option typed before a subcommand's name is meant for that subcommand.
  void take_arguments(const Command& typed_after, Command& command) const {
    for (const Option& typed : typed_after.options) {
      for (const std::string& text : arguments_.at(&typed)->results()) {
        Option* option = find(command, typed.setting.name);
        if (option == nullptr) {
          throw usage_error(typed.setting.name + " is not an option of " + command.name);
        }
        give(*option, option->is_flag() && text.empty() ? "true" : as_typed(text));
      }
    }
  }

  // `wanted` is "--game", or "--game=tris" for that value alone.
  static bool is_setting(const std::string& wanted, const Option& option, const std::string& text) {
    return wanted == option.setting.name || wanted == option.setting.name + "=" + lower_case(text);
  }

  // The keys that yield to the flags that were typed.
  static std::vector<std::string> overridden_keys(const Command& command) {
    std::vector<std::string> keys;
    for (const Option& typed : command.options) {
      for (const auto& [flag, key] : command.yielding_keys) {
        if (typed.given() && is_setting(flag, typed, typed.given_text.value())) {
          keys.push_back(key);
        }
      }
    }
    return keys;
  }

  // Why the option cannot take a value of this JSON type; empty if it can. A file named "false" or
  // "0" is never what was meant.
  static std::string_view type_fault(const Option& option, const json::ConfigEntry& entry) {
    if (entry.values.size() > 1 && !option.setting.is_list()) {
      return "takes one value, not a list";
    }
    const Setting::Type type = option.setting.type();
    if (type != Setting::Type::kText && type != Setting::Type::kFile) {
      return {};
    }
    if (type == Setting::Type::kFile && (entry.has_boolean || entry.has_number)) {
      return "must be the name of a file, in quotation marks";
    }
    return entry.has_boolean || (entry.has_number && option.setting.is_list()) ? "must be a text"
                                                                               : "";
  }

  // The options of this name, in all commands.
  std::vector<const Option*> namesakes(const std::string& name) const {
    std::vector<const Option*> found;
    for (const auto& [option, argument] : arguments_) {
      if (option->is_named(name)) {
        found.push_back(option);
      }
    }
    return found;
  }

  // One file may serve several commands, so only a key that suits none of them is an error. Its
  // type can tell whose it is: "engines" is a number for a server, and a list for a match.
  void take_config(Command& command) const {
    const std::vector<std::string> overridden = overridden_keys(command);
    for (const json::ConfigEntry& entry : json::read_config(config_)) {
      const std::string place = config_.string() + ": key " + excerpt(entry.key);
      const std::vector<const Option*> candidates = namesakes(entry.option);
      if (candidates.empty()) {
        throw Error(ErrorCode::kUnknownKey, place + " is not an option");
      }
      Option* option = find(command, entry.option);
      if (option == nullptr || option->given() || entry.values.empty() ||
          std::ranges::any_of(overridden, [&](const std::string& key) {
            return is_setting(key, *option, entry.values.front());
          })) {
        continue;
      }
      if (const std::string_view fault = type_fault(*option, entry); !fault.empty()) {
        const auto suits = [&](const Option* other) { return type_fault(*other, entry).empty(); };
        if (std::ranges::any_of(candidates, suits)) {
          continue;
        }
        throw Error(ErrorCode::kBadValue, place + " " + std::string(fault));
      }
      try {
        std::ranges::for_each(entry.values, [&](const std::string& text) { give(*option, text); });
      } catch (const Error& failure) {
        throw failure.within(place);
      }
    }
  }

  void check_complete(const Command& command) const {
    if (command.stand_in) {
      throw usage_error(command.name + " must be the first argument");
    }
    if (!command.action) {
      std::string names;
      for (const Command& inner : command.subcommands) {
        names += " " + inner.name;
      }
      throw usage_error(command.name + " needs one of these commands:" + names);
    }
    for (const Option& option : command.options) {
      if (option.is_required && !option.given()) {
        throw usage_error(option.setting.name + " is required");
      }
    }
  }

  static std::vector<NamedOutput> outputs_of(const Command& command) {
    std::vector<NamedOutput> outputs;
    for (const Option& option : command.options) {
      if (option.output_kind && option.given()) {
        outputs.push_back({option.setting.name, option.given_text.value(), *option.output_kind});
      }
    }
    return outputs;
  }

  Command& program_;
  CLI::App app_;
  std::map<const Command*, CLI::App*> apps_;
  std::map<const Option*, CLI::Option*> arguments_;
  std::filesystem::path config_;
  std::filesystem::path log_file_;
  std::optional<std::string> log_level_;
  bool json_errors_ = false;
};

int run_chosen_command(Command& program, int argc, const char* const* argv) {
  const std::string file =
      argc > 0 ? lower_case(std::filesystem::path(argv[0]).filename().string()) : "";
  const std::vector<std::string> arguments(argv + std::min(argc, 1), argv + argc);
  for (const Command& command : program.subcommands) {
    if (!command.stand_in) {
      continue;
    }
    if (file.find(command.name) != std::string::npos) {
      return command.stand_in(arguments);
    }
    const bool is_for_parser =
        arguments.size() == 2 && (arguments[1] == "--help" || arguments[1] == "--version");
    if (!arguments.empty() && arguments[0] == command.name && !is_for_parser) {
      return command.stand_in({arguments.begin() + 1, arguments.end()});
    }
  }
  return Parser(program).run(argc, argv);
}

}  // namespace

int run_program(Command& program, int argc, const char* const* argv) {
  try {
    StandardOutput output;
    const int status = run_chosen_command(program, argc, argv);
    output.finish();
    return status;
  } catch (const WaitStopped& stopped) {
    return 128 + stopped.signal();
  } catch (const Error& error) {
    print_error(error);
  } catch (const std::bad_alloc&) {
    print_error({ErrorCode::kOutOfMemory, "out of memory"});
  } catch (const std::exception& failure) {
    print_error({ErrorCode::kInternal, failure.what()});
  }
  return kBadInput;
}

}  // namespace outflank::cli
