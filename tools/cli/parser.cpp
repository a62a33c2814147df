// Fills a command's options from the command line and the config, and runs it.
#include <CLI/CLI.hpp>

#include <algorithm>
#include <csignal>
#include <iostream>
#include <map>

#include "book/games/board_text.hpp"
#include "book/io/text.hpp"
#include "book/io/waiting.hpp"
#include "engine/rules/error.hpp"
#include "protocol/json/config.hpp"
#include "protocol/json/version.hpp"
#include "protocol/session/log.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/standard_output.hpp"

namespace outflank::cli {

// CLI11 only sorts the arguments. Option reads their values, so that the config, which CLI11
// never sees, is held to the same rules.
class Parser {
 public:
  explicit Parser(Command& program) : program_(program), app_(program.description_, program.name_) {
    declare(program, app_);
  }

  int run(int argc, const char* const* argv) {
    try {
      app_.parse(reversed_arguments(argc, argv));
    } catch (const CLI::Success& help_or_version) {
      return app_.exit(help_or_version);
    } catch (const CLI::ExtrasError& failure) {
      const std::vector<std::string> extras = app_.remaining(true);
      throw usage_error(extras.empty() ? failure.what()
                                       : excerpt(as_typed(extras.front())) +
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
    check_complete(command);
    check_outputs(outputs_of(command));
    const char* default_level = log_file_.empty() ? "warning" : "info";
    logging::configure(logging::parse_level(log_level_.value_or(default_level)), log_file_);
    return command.action_();
  }

 private:
  // In the order that CLI11 wants. A blank keeps a board such as "--XO..." from being an option.
  // A zero byte, which no argument can hold, keeps "[a,b]" from being a list.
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
    const auto found = std::ranges::find_if(command.options_, [&name](const Option& option) {
      return option.name() == name || option.names_.starts_with(name + ",");
    });
    return found == command.options_.end() ? nullptr : &*found;
  }

  static bool known_anywhere(Command& command, const std::string& name) {
    return find(command, name) != nullptr ||
           std::ranges::any_of(command.subcommands_,
                               [&](Command& inner) { return known_anywhere(inner, name); });
  }

  void add_common_options(Command& command) {
    if (find(command, "--config") == nullptr) {
      command.option("--config", config_, "Options as a JSON object; flags override it");
    }
    command.option("--log-file", log_file_, "Append the log to this file instead of stderr")
        .output(Output::kLog);
    command
        .option("--log-level", log_level_, "debug (the whole dialogue), info, warning, error, off")
        .value_name("LEVEL");
  }

  void declare(Command& command, CLI::App& app) {
    apps_[&command] = &app;
    app.set_version_flag("--version", program_.name_ + " " + std::string(version()));
    app.footer(command.footer_);
    app.require_subcommand(0, 1);
    if (command.action_) {
      add_common_options(command);
    }
    for (const Option& option : command.options_) {
      arguments_[&option] = declare(option, app);
    }
    for (Command& inner : command.subcommands_) {
      declare(inner, *app.add_subcommand(inner.name_, inner.description_));
    }
  }

  static CLI::Option* declare(const Option& option, CLI::App& app) {
    if (option.is_flag_) {
      return app.add_flag(option.names_, option.help_);
    }
    const std::string help =
        option.help_ + (option.default_text_.empty() ? "" : " [" + option.default_text_ + "]");
    CLI::Option* added = app.add_option(option.names_, CLI::callback_t{}, help);
    added->take_all();
    if (!added->get_positional()) {
      added->type_name(option.value_name_);
    } else if (option.repeats_) {
      added->expected(1, -1)->allow_extra_args();
    }
    return added->required(option.required_ && added->get_positional());
  }

  std::vector<Command*> chosen_path() const {
    std::vector<Command*> path{&program_};
    for (std::size_t level = 0; level < path.size(); ++level) {
      for (Command& inner : path[level]->subcommands_) {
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
      words += command->name_ + " ";
    }
    return {ErrorCode::kBadUsage, message + "\nSee '" + words + "--help'."};
  }

  // An option typed before a subcommand's name is meant for that subcommand.
  void take_arguments(const Command& typed_after, Command& command) const {
    for (const Option& typed : typed_after.options_) {
      for (const std::string& text : arguments_.at(&typed)->results()) {
        Option* option = find(command, typed.name());
        if (option == nullptr) {
          throw usage_error(typed.name() + " is not an option of " + command.name_);
        }
        option->set(option->is_flag_ && text.empty() ? "true" : as_typed(text));
      }
    }
  }

  // `wanted` is "--game", or "--game=tris" for that value alone.
  static bool is_setting(const std::string& wanted, const Option& option, const std::string& text) {
    return wanted == option.name() || wanted == option.name() + "=" + lower_case(text);
  }

  // The keys that yield to the flags that were typed.
  static std::vector<std::string> overridden_keys(const Command& command) {
    std::vector<std::string> keys;
    for (const Option& typed : command.options_) {
      for (const auto& [flag, key] : command.overrides_) {
        if (typed.given_ && is_setting(flag, typed, typed.given_text_)) {
          keys.push_back(key);
        }
      }
    }
    return keys;
  }

  // Why the option cannot take a value of this JSON type; empty if it can. A file named "false" or
  // "0" is never what was meant.
  static std::string_view type_fault(const Option& option, const ConfigEntry& entry) {
    if (entry.values.size() > 1 && !option.repeats_) {
      return "takes one value, not a list";
    }
    if (option.type_ == Option::Type::kNumber) {
      return {};
    }
    if (option.type_ == Option::Type::kFile && (entry.has_boolean || entry.has_number)) {
      return "must be the name of a file, in quotation marks";
    }
    return entry.has_boolean || (entry.has_number && option.repeats_) ? "must be a text" : "";
  }

  static bool suits_any(Command& command, const ConfigEntry& entry) {
    const Option* option = find(command, entry.option);
    return (option != nullptr && type_fault(*option, entry).empty()) ||
           std::ranges::any_of(command.subcommands_,
                               [&](Command& inner) { return suits_any(inner, entry); });
  }

  // One file may serve several commands, so only a key that suits none of them is an error. Its
  // type can tell whose it is: "engines" is a number for a server, and a list for a match.
  void take_config(Command& command) const {
    const std::vector<std::string> overridden = overridden_keys(command);
    for (const ConfigEntry& entry : read_config(config_)) {
      const std::string place = config_.string() + ": key " + excerpt(entry.key);
      if (!known_anywhere(program_, entry.option)) {
        throw Error(ErrorCode::kUnknownKey, place + " is not an option");
      }
      Option* option = find(command, entry.option);
      if (option == nullptr || option->given_ || entry.values.empty() ||
          std::ranges::any_of(overridden, [&](const std::string& key) {
            return is_setting(key, *option, entry.values.front());
          })) {
        continue;
      }
      if (const std::string_view fault = type_fault(*option, entry); !fault.empty()) {
        if (suits_any(program_, entry)) {
          continue;
        }
        throw Error(ErrorCode::kBadValue, place + " " + std::string(fault));
      }
      try {
        std::ranges::for_each(entry.values, [&](const std::string& text) { option->set(text); });
      } catch (const Error& failure) {
        throw failure.within(place);
      }
    }
  }

  void check_complete(const Command& command) const {
    if (!command.action_) {
      std::string names;
      for (const Command& inner : command.subcommands_) {
        names += " " + inner.name_;
      }
      throw usage_error(command.name_ + " needs one of these commands:" + names);
    }
    for (const Option& option : command.options_) {
      if (option.required_ && !option.given_) {
        throw usage_error(option.name() + " is required");
      }
    }
  }

  static std::vector<NamedOutput> outputs_of(const Command& command) {
    std::vector<NamedOutput> outputs;
    for (const Option& option : command.options_) {
      if (option.output_ && option.given_) {
        outputs.push_back({option.name(), option.given_text_, *option.output_});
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
};

int run_program(Command& program, int argc, const char* const* argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // A file-size limit then fails a write, as a full disk does.
  try {
    StandardOutput output;
    const int status = Parser(program).run(argc, argv);
    output.finish();
    return status;
  } catch (const WaitStopped& stopped) {
    return 128 + stopped.signal();
  } catch (const std::bad_alloc&) {
    std::cerr << "outflank: out of memory\n";
  } catch (const std::exception& failure) {
    std::cerr << "outflank: " << failure.what() << '\n';
  }
  return kBadInput;
}

}  // namespace outflank::cli
