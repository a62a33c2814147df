#include "protocol/net/server.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <unordered_map>

#include "book/io/file.hpp"
#include "protocol/net/connection.hpp"
#include "protocol/session/log.hpp"

namespace outflank {
namespace tcp {
namespace {

// Clients past the limit are kept for a moment, to be told so in their own protocol. Any
// more than this wait in the listen queue.
constexpr std::size_t kMaxRefusedAtOnce = 64;
constexpr std::size_t kOtherDescriptors = 32;

constexpr auto kTimeToFinishSearches = std::chrono::seconds(2);
constexpr auto kTimeToSendAnswers = std::chrono::seconds(2);
constexpr auto kPauseAfterFailedAccept = std::chrono::milliseconds(100);

// Raises the process's limit on open files as far as needed, and says how many connections fit.
std::size_t affordable_connections(std::size_t wanted) {
  const std::size_t overhead = kMaxRefusedAtOnce + kOtherDescriptors;
  const std::size_t files = raise_open_file_limit(wanted + overhead);
  if (files >= wanted + overhead) {
    return wanted;
  }
  const std::size_t fitting = files - std::min(overhead, files / 2);
  logging::warning(fmt::format("the limit on open files allows only {} connections", fitting));
  return fitting;
}

Address address_of(const Endpoint& endpoint) {
  return {endpoint.address().to_string(), endpoint.port()};
}

class Server {
 public:
  Server(const ServerConfig& config, ServiceConfig service)
      : config_(config),
        max_connections_(affordable_connections(config.max_connections)),
        service_(listen(std::move(service)),
                 [this](std::function<void()> task) { boost::asio::post(io_, std::move(task)); }) {}

  // A connection can outlive the service inside a handler, so its searches must end first.
  ~Server() {
    SocketError ignored;
    acceptor_.close(ignored);
    for_each_connection(&Connection::close);
  }
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  Address address() const { return address_of(acceptor_.local_endpoint()); }

  void run() {
    accept();
    signals_.async_wait([this](SocketError, int) { shut_down(); });
    io_.run();
  }

 private:
  Endpoint resolve() {
    const auto found = boost::asio::ip::tcp::resolver(io_).resolve(
        config_.address.host, std::to_string(config_.address.port),
        boost::asio::ip::tcp::resolver::numeric_service);
    const auto ipv4 = std::find_if(found.begin(), found.end(), [](const auto& entry) {
      return entry.endpoint().address().is_v4();
    });
    return (ipv4 == found.end() ? found.begin() : ipv4)->endpoint();
  }

  // Returns the service's settings, completed for this address.
  ServiceConfig listen(ServiceConfig service) {
    try {
      const Endpoint endpoint = resolve();
      if (service.token.empty() && endpoint.address().is_loopback()) {
        service.unguarded_loopback = config_.address.host;
      } else if (config_.reach == Reach::kLoopback) {
        throw Error(ErrorCode::kBadAddress,
                    config_.address.text() +
                        " is not loopback, and this command serves only its own machine");
      } else if (service.token.empty() && config_.reach != Reach::kAnywhere) {
        throw Error(ErrorCode::kNoToken,
                    config_.address.text() +
                        " is not loopback, so it needs a token (OUTFLANK_TOKEN or "
                        "--token-file) or --no-auth");
      }
      acceptor_.open(endpoint.protocol());
      claim_port(acceptor_);
      if (SocketError taken; !config_.any_port_will_do) {
        acceptor_.bind(endpoint);
      } else if (acceptor_.bind(endpoint, taken); taken) {
        acceptor_.bind({endpoint.address(), 0});
      }
      acceptor_.listen();
    } catch (const boost::system::system_error& failure) {
      throw Error(
          ErrorCode::kBadAddress,
          fmt::format("cannot listen on {}: {}", config_.address.text(), failure.code().message()));
    }
    return service;
  }

  bool has_room() { return service_.metrics().connections < max_connections_; }

  bool can_answer_another() {
    return has_room() || connections_.size() - service_.metrics().connections < kMaxRefusedAtOnce;
  }

  void accept() {
    if (accepting_ || !acceptor_.is_open() || !can_answer_another()) {
      return;
    }
    accepting_ = true;
    acceptor_.async_accept([this](SocketError failure, Socket socket) {
      accepting_ = false;
      if (!acceptor_.is_open()) {
        return;
      }
      if (failure) {
        logging::warning("cannot accept a connection: " + failure.message());
        after(kPauseAfterFailedAccept, [this] { accept(); });
        return;
      }
      admit(std::move(socket));
      accept();
    });
  }

  void admit(Socket socket) {
    Metrics& metrics = service_.metrics();
    const bool is_served = has_room();
    ++(is_served ? metrics.connections_accepted : metrics.connections_refused);
    const ClientId id = ++last_id_;
    if (SocketError gone; logging::enabled(logging::Level::kInfo)) {
      logging::info(fmt::format("client {} connects from {}{}", id,
                                address_of(socket.remote_endpoint(gone)).text(),
                                is_served ? "" : ", over the limit"));
    }
    Connection::Terms terms{
        .id = id,
        .idle_time = std::chrono::duration_cast<Time::duration>(
            std::chrono::duration<double>(config_.idle_seconds)),
        .refusal = std::nullopt,
        .on_close = [this, id, is_served] { forget(id, is_served); },
    };
    if (is_served) {
      ++metrics.connections;
    } else {
      terms.refusal = Error(ErrorCode::kBusy, "busy: the server has too many connections");
    }
    connections_[id] = std::make_shared<Connection>(std::move(socket), service_, std::move(terms));
    connections_[id]->start();
  }

  void forget(ClientId id, bool was_counted) {
    logging::info(fmt::format("client {} is gone", id));
    connections_.erase(id);
    service_.metrics().connections -= was_counted ? 1 : 0;
    accept();
    stop_if_done();
  }

  // Searches get a moment to end by themselves, and then answer with what they have.
  void shut_down() {
    logging::info("shutting down");
    acceptor_.close();
    after(kTimeToFinishSearches, [this] {
      service_.pool().stop_all();
      after(kTimeToSendAnswers, [this] { io_.stop(); });
    });
    for_each_connection(&Connection::wind_down);
    stop_if_done();
  }

  void stop_if_done() {
    if (!acceptor_.is_open() && connections_.empty()) {
      io_.stop();
    }
  }

  // It replaces whatever was due before.
  void after(Time::duration delay, std::function<void()> task) {
    timer_.expires_after(delay);
    timer_.async_wait([task = std::move(task)](SocketError cancelled) {
      if (!cancelled) {
        task();
      }
    });
  }

  void for_each_connection(void (Connection::*action)()) {
    // On a copy, because a connection that closes leaves the map.
    for (const auto& [id, connection] : decltype(connections_)(connections_)) {
      (*connection.*action)();
    }
  }

  const ServerConfig config_;
  const std::size_t max_connections_;
  EventLoop io_{1};
  boost::asio::signal_set signals_{io_, SIGTERM, SIGINT};
  boost::asio::ip::tcp::acceptor acceptor_{io_};
  boost::asio::steady_timer timer_{io_};
  Service service_;
  std::unordered_map<ClientId, std::shared_ptr<Connection>> connections_;
  ClientId last_id_ = 0;
  bool accepting_ = false;  // An accept is under way.
};

}  // namespace
}  // namespace tcp

void serve(const ServerConfig& config, ServiceConfig service,
           const std::function<void(const Address&)>& ready) {
  survive_broken_pipes();  // Nobody reading the log is no reason to stop.
  service.shared = true;
  tcp::Server server(config, std::move(service));
  ready(server.address());
  server.run();
}

}  // namespace outflank
