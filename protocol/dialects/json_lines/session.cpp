#include "protocol/dialects/json_lines/session.hpp"

#include <map>
#include <string>
#include <utility>

#include "protocol/json/codec.hpp"

namespace outflank::json {
namespace {

class JsonSession final : public Session {
 public:
  explicit JsonSession(Client client) : client_(std::move(client)) {}

  void receive(std::string_view line) override {
    if (line.empty() || line.starts_with('#')) {
      return;
    }
    const Message message = read_message(line, client_.service.config().defaults);
    if (message.error) {
      say(error_reply(message.id, *message.error));
    } else if (message.action == Action::kStop) {
      stop(message.id);
    } else {
      start(message);
    }
  }

  void refuse(std::string_view /*line_start*/, const Error& error) override {
    say(error_reply(kNoId, error));
  }

  bool busy() const override { return !pending_.empty(); }

  // A program that has the engine to itself is made to wait, and is never told kBusy.
  bool wants_input() const override {
    const ServiceConfig& config = client_.service.config();
    return config.shared || pending_.size() < config.pool.queue;
  }

  bool has_quit() const override { return false; }
  Filler filler() const override { return {"{", " "}; }

 private:
  struct Pending {
    std::string id;
    Service::Search search;
  };

  void say(const std::string& line) const { client_.send(line + '\n'); }

  void start(const Message& message) {
    const std::uint64_t serial = next_serial_++;
    const Position position = message.position;
    Service::Listener listener{
        .done = [this, serial,
                 position](const Result& result) { say(reply(retire(serial), position, result)); },
        .failed = [this, serial](const Error& error) { say(error_reply(retire(serial), error)); },
    };
    if (message.progress) {
      listener.progress = [this, serial, position](const Result& so_far) {
        say(reply(pending_.at(serial).id, position, so_far, {.is_final = false}));
      };
    }
    pending_.emplace(serial, Pending{message.id, client_.service.ask(client_.id, message.query,
                                                                     std::move(listener))});
  }

  std::string retire(std::uint64_t serial) {
    return std::move(pending_.extract(serial).mapped().id);
  }

  // A stop may cross its request's reply on the way, so one that matches nothing is no error.
  void stop(const std::string& id) {
    for (auto& [serial, pending] : pending_) {
      if (id == kNoId || pending.id == id) {
        pending.search.stop();
      }
    }
  }

  Client client_;
  std::map<std::uint64_t, Pending> pending_;  // By a serial number, since ids may repeat.
  std::uint64_t next_serial_ = 0;
};

}  // namespace

std::unique_ptr<Session> make_session(Client client) {
  return std::make_unique<JsonSession>(std::move(client));
}

}  // namespace outflank::json
