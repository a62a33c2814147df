// `outflank connect`: relays stdin and stdout to a server, for a GUI that can only start a program.
#include "protocol/net/stdio.hpp"
#include "protocol/net/token.hpp"
#include "tools/cli/token_option.hpp"
#include "tools/commands/commands.hpp"
#include "tools/commands/connect/ledger.hpp"

namespace outflank {
namespace {

struct ConnectOptions {
  std::string address{};
  std::filesystem::path token_file{};
  std::string protocol{};
};

void relay_to(const Address& server, const std::string& token, const std::string& protocol) {
  const std::string greeting =
      (token.empty() ? "" : "auth " + token + "\n") + (protocol.empty() ? "" : protocol + "\n");
  Ledger ledger;
  if (!greeting.empty()) {
    ledger.note_input(greeting);
  }
  if (relay_stdio(server, greeting,
                  {[&ledger](std::string_view bytes) { ledger.note_input(bytes); },
                   [&ledger](std::string_view bytes) { return ledger.pass_on(bytes); }})) {
    ledger.check_ending(server.text());
  }
}

}  // namespace

void add_connect_command(cli::Command& program) {
  cli::Command& command =
      program.subcommand("connect", "Relay stdin and stdout to a server, for a GUI");
  auto& options = command.state<ConnectOptions>();
  command.option("ADDRESS", options.address, "The server's HOST:PORT").required();
  command
      .option("--speak", options.protocol,
              "Name the protocol, for a client that waits to be prompted or sends no greeting")
      .choices({"edax", "cassio", "xboard"});
  add_token_option(command, options.token_file);
  command.run([&options] {
    relay_to(parse_address(options.address), read_token(options.token_file), options.protocol);
    return cli::kDone;
  });
}

}  // namespace outflank
