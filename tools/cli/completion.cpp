// Completion scripts. Each shell has a fixed frame, and a line for every command and option.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>

#include "tools/cli/documents.hpp"

namespace outflank::cli {
namespace {

// Bash splits "--preset=v" into three words, so it looks past the "=".
constexpr std::string_view kBashFrame = R"sh(_outflank() {{
  local word command=outflank commands= options= values=
  local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD-1]}}
  [[ $previous == = ]] && previous=${{COMP_WORDS[COMP_CWORD-2]}}
  [[ $current == = ]] && current=
  for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
    case "$command $word" in '{}') command+=" $word" ;; esac
  done
  case $command in
{}  esac
  case "$command $previous" in
{}    *) if [[ $current == -* ]]; then values=$options; else values=$commands; fi ;;
  esac
  COMPREPLY=($(compgen -W "$values" -- "$current"))
}}
complete -o default -F _outflank outflank
)sh";

constexpr std::string_view kZshBranch = R"sh(    '1: :->command' '*:: :->rest'
  local -a commands=({})
  case $state in
    command) _describe command commands ;;
    rest) _call_function status_code {}_$line[1] ;;
  esac
)sh";

// The same file works from the function path and through `source`.
constexpr std::string_view kZshEnd =
    "if [[ $funcstack[1] == _outflank ]]; then _outflank; else compdef _outflank outflank; fi\n";

constexpr std::string_view kFishFrame = R"sh(function __outflank_in
    set -l typed outflank
    for word in (commandline -opc)
        contains -- "$typed $word" '{}'; and set typed "$typed $word"
    end
    test "$typed" = "$argv"
end
complete -c outflank -l help -d 'Show the help'
complete -c outflank -l version -d 'Show the version'
)sh";

std::string all_paths(const Command& program, std::string_view separator) {
  std::vector<std::string> words;
  for (const CommandPath& path : all_commands(program)) {
    words.push_back(path.words);
  }
  return fmt::format("{}", fmt::join(words, separator));
}

// The contents of a string in single quotes. A backslash goes before each of `special`.
std::string in_single_quotes(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char c : text) {
    escaped += special.find(c) == std::string_view::npos ? "" : "\\";
    escaped += c == '\'' ? R"('\'')" : std::string(1, c);
  }
  return escaped;
}

bool may_name_a_file(const Option& option) {
  return option.setting.choices.empty() && option.setting.type() >= Setting::Type::kText;
}

std::string zsh_argument(const Option& option, const std::string& spelling) {
  const std::string help = "[" + in_single_quotes(option.setting.help, "[]:\\") + "]";
  if (option.is_flag()) {
    return spelling + help;
  }
  const std::vector<std::string>& choices = option.setting.choices;
  const std::string values = may_name_a_file(option) ? "_files"
                             : choices.empty()       ? " "
                                                     : fmt::format("({})", fmt::join(choices, " "));
  if (option.is_positional()) {
    return fmt::format("{}:{}:{}", option.setting.is_list() ? "*" : "", spelling, values);
  }
  return fmt::format("*{}{}{}:{}:{}", spelling, spelling.starts_with("--") ? "=" : "+", help,
                     in_single_quotes(option.value_label(), ":"), values);
}

}  // namespace

std::string bash_completion(const Command& program) {
  std::string by_command;
  std::string by_option;
  for (const auto& [words, command] : all_commands(program)) {
    std::vector<std::string> arguments;
    std::vector<std::string> flags{"--help", "--version"};
    for (const Command& inner : command.subcommands) {
      arguments.push_back(inner.name);
    }
    for (const Option& option : command.options) {
      const std::vector<std::string>& choices = option.setting.choices;
      if (option.is_positional()) {
        arguments.insert(arguments.end(), choices.begin(), choices.end());
        continue;
      }
      std::ranges::copy(option.spellings(), std::back_inserter(flags));
      if (!option.is_flag()) {
        by_option +=
            fmt::format("    '{} {}') values='{}'{} ;;\n", words,
                        fmt::join(option.spellings(), "'|'" + words + " "), fmt::join(choices, " "),
                        may_name_a_file(option) ? "" : "; compopt +o default");
      }
    }
    by_command += fmt::format("    '{}') commands='{}' options='{}' ;;\n", words,
                              fmt::join(arguments, " "), fmt::join(flags, " "));
  }
  return fmt::format(kBashFrame, all_paths(program, "'|'"), by_command, by_option);
}

std::string zsh_completion(const Command& program) {
  std::string script = "#compdef outflank\n";
  for (const auto& [words, command] : all_commands(program)) {
    std::string function = "_" + words;
    std::ranges::replace(function, ' ', '_');
    script += function + "() {\n  local context state state_descr line status_code\n" +
              "  local -A opt_args\n" +
              "  _arguments -S '--help[Show the help]' '--version[Show the version]' \\\n";
    for (const Option& option : command.options) {
      for (const std::string& spelling : option.spellings()) {
        script += "    '" + zsh_argument(option, spelling) + "' \\\n";
      }
    }
    std::string commands;
    for (const Command& inner : command.subcommands) {
      commands += fmt::format(" '{}:{}'", inner.name, in_single_quotes(inner.description, ""));
    }
    script += (commands.empty() ? "\n" : fmt::format(kZshBranch, commands, function)) + "}\n";
  }
  return script.append(kZshEnd);
}

std::string fish_completion(const Command& program) {
  std::string script = fmt::format(kFishFrame, all_paths(program, "' '"));
  for (const auto& [words, command] : all_commands(program)) {
    const std::string start = fmt::format("complete -c outflank -n '__outflank_in {}'", words);
    for (const Command& inner : command.subcommands) {
      script += fmt::format("{} -f -a {} -d '{}'\n", start, inner.name,
                            in_single_quotes(inner.description, "\\"));
    }
    for (const Option& option : command.options) {
      const Setting& setting = option.setting;
      if (option.is_positional() && setting.choices.empty()) {
        continue;
      }
      script += start;
      for (const std::string& spelling : option.spellings()) {
        script += option.is_positional()       ? " -f"
                  : spelling.starts_with("--") ? " -l " + spelling.substr(2)
                                               : " -s " + spelling.substr(1);
      }
      if (!option.is_positional() && !option.is_flag()) {
        script += may_name_a_file(option) ? " -r -F" : " -x";
      }
      script += fmt::format(" -a '{}' -d '{}'\n", fmt::join(setting.choices, " "),
                            in_single_quotes(setting.help, "\\"));
    }
  }
  return script;
}

}  // namespace outflank::cli
