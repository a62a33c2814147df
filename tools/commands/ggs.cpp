// `outflank ggs`: plays on a Generic Game Server.
#include <algorithm>
#include <cstdlib>

#include "book/games/formats/ggf.hpp"
#include "book/io/input.hpp"
#include "book/io/text.hpp"
#include "tools/cli/search_options.hpp"
#include "tools/commands/commands.hpp"
#include "tools/ggs/client.hpp"
#include "tools/terminal/interrupt.hpp"

namespace outflank {
namespace ggs {
namespace {

constexpr const char* kPasswordVariable = "OUTFLANK_GGS_PASSWORD";
constexpr std::size_t kMaxPasswordFileBytes = 1024;

constexpr const char* kGgsHelp =
    R"(The password comes from OUTFLANK_GGS_PASSWORD or --password-file. The client waits for
challenges, plays one match at a time, and reconnects if the line drops. Ctrl-C ends it.

  outflank ggs HOST:5000 --login mybot --password-file ggs.txt --threads 4
  outflank ggs HOST:5000 --login mybot --opponent alice --type synchro --matches 10)";

struct GgsOptions {
  GgsConfig config;
  std::string server;
  std::filesystem::path password_file;
  std::optional<std::string> rated;
  std::string min_clock = "5";
  std::string max_clock = "60:00";
  SearchOptions search;
};

// No message may quote the password.
std::string read_password(const std::filesystem::path& file) {
  const char* variable = std::getenv(kPasswordVariable);
  if (file.empty() && variable == nullptr) {
    throw Error(ErrorCode::kNoToken,
                std::string("give the password in ") + kPasswordVariable + " or --password-file");
  }
  std::string password(trim(file.empty() ? variable : read_text_file(file, kMaxPasswordFileBytes)));
  if (password.empty() || std::ranges::any_of(password, [](unsigned char c) { return c < ' '; })) {
    throw Error(ErrorCode::kBadToken,
                (file.empty() ? kPasswordVariable : printable(file.string())) +
                    " must hold a password, on one line");
  }
  return password;
}

double read_clock_option(const std::string& text, const std::string& option) {
  const std::optional<double> seconds = parse_ggf_seconds(text);
  if (!seconds) {
    throw Error(ErrorCode::kBadValue, option + " takes seconds or M:SS, not " + excerpt(text));
  }
  return *seconds;
}

GgsConfig complete_ggs_config(const GgsOptions& options) {
  GgsConfig config = options.config;
  if (options.server.find(':') == std::string::npos || options.server.starts_with(':')) {
    throw Error(ErrorCode::kBadAddress, "expected HOST:PORT, not " + excerpt(options.server));
  }
  config.server = parse_address(options.server);
  if (config.login.empty() ||
      !std::ranges::all_of(config.login, [](char c) { return c > ' ' && c <= '~'; })) {
    throw Error(ErrorCode::kBadValue, "--login must be one word of ASCII");
  }
  Terms& terms = config.terms;
  if (options.rated) {
    terms.rated = *options.rated == "yes";
  }
  terms.min_clock = read_clock_option(options.min_clock, "--min-clock");
  terms.max_clock = read_clock_option(options.max_clock, "--max-clock");
  if (terms.min_clock > terms.max_clock) {
    throw Error(ErrorCode::kBadUsage, "--min-clock is above --max-clock");
  }
  config.password = read_password(options.password_file);
  config.query = options.search.query();
  config.engine = options.search.engine_config();
  config.book = options.search.book_options();
  return config;
}

int run_ggs_command(const GgsOptions& options) {
  const GgsConfig config = complete_ggs_config(options);
  survive_broken_pipes();
  const Interrupt interrupt;
  run_client(config, interrupt.token());
  return interrupt.exit_status();
}

}  // namespace
}  // namespace ggs

void add_ggs_command(cli::Command& program) {
  cli::Command& command = program.subcommand("ggs", "Play on a GGS game server");
  auto& options = command.state<ggs::GgsOptions>();
  ggs::GgsConfig& config = options.config;
  command.option("HOST:PORT", options.server, "The server").required();
  command.option("--login", config.login, "The account's name").value_name("NAME").required();
  command.option("--password-file", options.password_file, "Read the password from this file");
  command.option("--out", config.games, "Add each game to this file, as GGF")
      .output(cli::Output::kContinued);
  command.option("--matches", config.matches, "Leave after so many matches").range(1, 1e9);
  command.option("--opponent", config.terms.opponents, "Play only these; it may be repeated")
      .value_name("NAME");
  command.option("--type", config.terms.types, "Play only these; it may be repeated")
      .choices({"plain", "synchro", "komi"});
  command.option("--rated", options.rated, "Whether to play rated games [as the account is set]")
      .choices({"yes", "no"});
  command.option("--min-clock", options.min_clock, "Decline less main time than this")
      .value_name("M:SS");
  command.option("--max-clock", options.max_clock, "Decline if a player could take longer in all")
      .value_name("M:SS");
  cli::add_search_options(command, options.search);
  command.footer(ggs::kGgsHelp);
  command.run([&options] { return ggs::run_ggs_command(options); });
}

}  // namespace outflank
