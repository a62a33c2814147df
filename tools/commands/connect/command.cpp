// `outflank connect`: relays stdin and stdout to a server, for a GUI that can only start a program.
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <utility>

#include "book/io/descriptor.hpp"
#include "engine/rules/error.hpp"
#include "protocol/json/limits.hpp"
#include "protocol/net/dial.hpp"
#include "protocol/net/token.hpp"
#include "tools/cli/token_option.hpp"
#include "tools/commands/commands.hpp"
#include "tools/commands/connect/ledger.hpp"

namespace outflank {
namespace {

struct ConnectOptions {
  std::string address{};
  std::filesystem::path token_file{};
};

Descriptor open_socket_to(const Address& address) {
  constexpr int kPatienceMilliseconds = 10'000;
  try {
    return dial(address, [](const Descriptor& socket) {
      pollfd writable{.fd = socket.get(), .events = POLLOUT, .revents = 0};
      return ::poll(&writable, 1, kPatienceMilliseconds) > 0;
    });
  } catch (const Error& cause) {
    throw Error(cause.code(), "cannot connect to " + address.text() + ": " + cause.what());
  }
}

class Relay {
 public:
  Relay(const Address& address, const std::string& token)
      : server_(address.text()),
        socket_(open_socket_to(address)),
        unsent_(token.empty() ? "" : "auth " + token + "\n") {}

  // It never waits to write to the server, which may itself be waiting for us to read.
  void run() {
    while (true) {
      const short socket_events = unsent_.empty() ? POLLIN : POLLIN | POLLOUT;
      std::array<pollfd, 3> watched{{
          {.fd = input_ended_ || !unsent_.empty() ? -1 : STDIN_FILENO,
           .events = POLLIN,
           .revents = 0},
          {.fd = socket_.get(), .events = socket_events, .revents = 0},
          {.fd = STDOUT_FILENO, .events = 0, .revents = 0},
      }};
      ::poll(watched.data(), watched.size(), -1);
      const auto [input, server, output] = watched;
      if (output.revents != 0 || ((server.revents & ~POLLOUT) != 0 && !relay_reply())) {
        return;
      }
      if ((server.revents & POLLOUT) != 0) {
        const ssize_t sent = ::send(socket_.get(), unsent_.data(), unsent_.size(), MSG_DONTWAIT);
        unsent_.erase(0, sent > 0 ? static_cast<std::size_t>(sent) : 0);
      }
      if (input.revents != 0) {
        take_input();
      }
    }
  }

 private:
  void take_input() {
    unsent_ = read_some(STDIN_FILENO, buffer_);
    input_ended_ = unsent_.empty();
    ledger_.note_sent(input_ended_ ? "\n" : unsent_);  // The last line may lack its end.
    if (input_ended_) {
      ::shutdown(socket_.get(), SHUT_WR);  // The server still answers what it has been asked.
    }
  }

  // Passes on whole lines only, so that a server that dies leaves no part of a reply. Returns
  // whether to go on.
  bool relay_reply() {
    const std::string_view bytes = read_some(socket_.get(), buffer_);
    if (bytes.empty()) {
      check_ending();
      return false;
    }
    ledger_.note_received(bytes);
    unshown_ += bytes;
    std::string shown;
    std::string_view rest = unshown_;
    while (const std::size_t size = rest.find('\n') + 1) {
      shown += ledger_.without_filler(rest.substr(0, size));
      rest.remove_prefix(size);
    }
    if (rest.size() > kMaxLineBytes) {  // No reply is so long, and memory must stay bounded.
      shown += std::exchange(rest, {});
    }
    unshown_ = std::string(rest);
    return write_output(shown);
  }

  void check_ending() const {
    if (ledger_.was_turned_away_with(kWrongToken) || ledger_.was_turned_away_with(kTokenMissing)) {
      throw Error(ErrorCode::kUnauthorized,
                  server_ + " needs the right token, in OUTFLANK_TOKEN or --token-file");
    }
    if (ledger_.was_turned_away_with(kTooManyConnections)) {
      throw Error(ErrorCode::kBusy, server_ + " has too many connections");
    }
    if (!ledger_.all_answered()) {
      throw Error(ErrorCode::kDisconnected,
                  server_ + " closed the connection before it had answered");
    }
    if (!input_ended_ && !ledger_.has_quit()) {
      throw Error(ErrorCode::kDisconnected, server_ + " closed the connection");
    }
  }

  const std::string server_;
  const Descriptor socket_;
  std::string unsent_;
  std::string unshown_;
  Ledger ledger_;
  std::array<char, 16384> buffer_{};
  bool input_ended_ = false;
};

}  // namespace

void add_connect_command(cli::Command& program) {
  cli::Command& command =
      program.subcommand("connect", "Relay stdin and stdout to a server, for a GUI");
  auto& options = command.state<ConnectOptions>();
  command.option("ADDRESS", options.address, "The server's HOST:PORT").required();
  add_token_option(command, options.token_file);
  command.run([&options] {
    std::signal(SIGPIPE, SIG_IGN);
    Relay(parse_address(options.address), read_token(options.token_file)).run();
    return cli::kDone;
  });
}

}  // namespace outflank
