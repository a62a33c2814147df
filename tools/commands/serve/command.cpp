// `outflank serve`: the line protocols and HTTP on one port.
#include <algorithm>
#include <iostream>
#include <utility>

#include "book/io/text.hpp"
#include "protocol/json/limits.hpp"
#include "protocol/net/server.hpp"
#include "protocol/net/token.hpp"
#include "tools/cli/token_option.hpp"
#include "tools/commands/commands.hpp"
#include "tools/commands/service_options.hpp"
#include "tools/study/board_site.hpp"

namespace outflank {
namespace {

struct ServeOptions {
  ServiceOptions service{};
  std::string listen = "127.0.0.1:5000";
  std::filesystem::path token_file{};
  bool no_auth = false;
  std::optional<int> engines{};
  int queue = 1024;
  double max_time = 60;
  int max_connections = 4096;
  double idle_timeout = 1800;
  std::vector<std::string> cors_origins{};
};

// The origin as a browser would send it: in lower case, and without a final slash.
std::string browser_origin(std::string_view text) {
  if (text.ends_with('/')) {
    text.remove_suffix(1);
  }
  const std::size_t scheme_end = text.find("://");
  if (text != "*" && (scheme_end == std::string_view::npos ||
                      text.find_first_of("/ \r\n", scheme_end + 3) != std::string_view::npos)) {
    throw Error(ErrorCode::kBadValue,
                "--cors-origin must be like https://example.org or be *, not " + excerpt(text));
  }
  return lower_case(text);
}

int run_serve(const ServeOptions& options) {
  ServiceConfig service = options.service.service_config();
  service.pool.engines =
      options.engines.value_or(std::max(1, cli::core_count() / service.pool.engine.threads));
  service.pool.queue = options.queue;
  service.pool.trials = true;
  service.max_seconds = options.max_time;
  service.site = study::board_site();
  service.token = read_token(options.token_file);
  if (options.no_auth && !service.token.empty()) {
    throw Error(ErrorCode::kBadUsage, "--no-auth contradicts the token that was given: drop one");
  }
  for (const std::string& origin : options.cors_origins) {
    service.cors_origins.push_back(browser_origin(origin));
  }
  const ServerConfig server{.address = parse_address(options.listen),
                            .reach = options.no_auth ? Reach::kAnywhere : Reach::kAnywhereWithToken,
                            .max_connections = static_cast<std::size_t>(options.max_connections),
                            .idle_seconds = options.idle_timeout};
  serve(server, std::move(service), [](const Address& address) {
    std::cout << "listening on " << address.text() << '\n' << std::flush;
  });
  return cli::kDone;
}

}  // namespace

void add_serve_command(cli::Command& program) {
  constexpr int kMostClients = 1'000'000;
  cli::Command& command =
      program.subcommand("serve", "Serve NBoard, GTP, JSON lines and HTTP on one TCP port");
  auto& options = command.state<ServeOptions>();
  command.option("--listen", options.listen, "The address to listen on; port 0 picks a free port")
      .value_name("HOST:PORT");
  add_token_option(command, options.token_file);
  command.flag("--no-auth", options.no_auth, "Listen beyond loopback without a token");
  command.option("--engines", options.engines, "How many searches run at once [cores / threads]")
      .range(1, 1024);
  command.option("--queue", options.queue, "How many requests may wait; any more are told 'busy'")
      .range(1, kMostClients);
  command.option("--max-time", options.max_time, "The longest a request may take, queue included")
      .range(0.001, kMaxSeconds)
      .value_name("SECONDS");
  command
      .option("--max-connections", options.max_connections,
              "How many connections may be open at once")
      .range(1, kMostClients);
  command
      .option("--idle-timeout", options.idle_timeout,
              "Close a connection that is silent for this long")
      .range(0.001, kMaxSeconds)
      .value_name("SECONDS");
  command.option("--cors-origin", options.cors_origins, "Let this site's pages call it; repeatable")
      .value_name("ORIGIN");
  add_service_options(command, options.service);
  command.overrides("--no-auth=true", {"--token-file"});
  command.overrides("--token-file", {"--no-auth"});
  command.footer("Each engine has its own --threads and --hash, and no request can use more.");
  command.run([&options] { return run_serve(options); });
}

}  // namespace outflank
