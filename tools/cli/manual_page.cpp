// The manual page.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "protocol/json/version.hpp"
#include "tools/cli/documents.hpp"

namespace outflank::cli {
namespace {

constexpr std::string_view kManualFrame = R"roff(.TH OUTFLANK 1 "" "outflank {}" "User Commands"
.nh
.ad l
.SH NAME
outflank \- play, analyse and solve Othello
.SH SYNOPSIS
\fBoutflank\fR [\fICOMMAND\fR] [\fIOPTIONS\fR]
.SH DESCRIPTION
{}.PP
Every command takes \fB\-\-help\fR and \fB\-\-version\fR. Defaults are shown in brackets.
.SH OPTIONS
{}.SH COMMANDS
{}.SH EXIT STATUS
0 if the command did its work, 1 if a check failed, and 2 for bad input or another error.
.SH ENVIRONMENT
.TP
.B OUTFLANK_TOKEN
The token that \fBserve\fR asks for and that its clients send.
.SH SEE ALSO
The full manual, which is installed in \fIshare/doc/outflank\fR.
)roff";

// "\&" keeps a full stop or an apostrophe at the start of a line from being a request.
std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char c : text) {
    escaped += c == '-' ? "\\-" : c == '\\' ? "\\e" : c == '\n' ? "\n.br\n\\&" : std::string(1, c);
  }
  return escaped;
}

std::string roff_entry(const Option& option) {
  const std::string label = option.is_positional() ? "" : option.value_label();
  return fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n",
                     roff(fmt::format("{}", fmt::join(option.spellings(), ", "))), roff(label),
                     roff(option.help()));
}

// An option that reads the same as under OPTIONS is only named.
std::string roff_section(const CommandPath& path, std::string_view common_entries) {
  std::string heading = path.words;
  std::string entries;
  std::vector<std::string> common;
  for (const Option& option : path.command.options) {
    if (option.is_positional()) {
      const std::string name = option.setting.name + (option.setting.is_list() ? "..." : "");
      heading += option.is_required ? " " + name : " [" + name + "]";
    }
    if (const std::string entry = roff_entry(option); common_entries.find(entry) == entry.npos) {
      entries += entry;
    } else {
      common.push_back(option.setting.name);
    }
  }
  std::string text =
      fmt::format(".SS {}\n{}.\n{}", roff(heading), roff(path.command.description), entries);
  if (!common.empty()) {
    text += ".PP\n" + roff(fmt::format("It also takes {}.", fmt::join(common, ", "))) + "\n";
  }
  const std::string& footer = path.command.footer_text;
  return footer.empty() ? text : text + ".PP\n" + roff(footer) + "\n";
}

}  // namespace

std::string manual_page(const Command& program) {
  std::string options;
  for (const Option& option : program.options) {
    options += roff_entry(option);
  }
  std::string commands;
  for (const CommandPath& path : all_commands(program)) {
    commands += &path.command == &program ? "" : roff_section(path, options);
  }
  return fmt::format(kManualFrame, version(),
                     roff(program.description + ". " + program.footer_text) + "\n", options,
                     commands);
}

}  // namespace outflank::cli
