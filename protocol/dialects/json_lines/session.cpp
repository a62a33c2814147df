#include "protocol/dialects/json_lines/session.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "protocol/session/exchange.hpp"

namespace outflank::json {
namespace {

class JsonSession final : public Session {
 public:
  explicit JsonSession(Client client) : client_(std::move(client)) {}

  void receive(std::string_view line) override {
    if (line.empty() || line.starts_with('#')) {
      return;
    }
    Defaults defaults = defaults_of(client_.service);
    Input input = read_input(line, defaults);
    const auto* message = std::get_if<Message>(&input);
    if (message != nullptr && !message->error && message->action == Action::kStop) {
      stop(message->id);
    } else {
      start(std::move(input), std::move(defaults));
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

  // The reply to a batch does not begin with a brace.
  Filler filler() const override {
    const auto is_batch = [](const auto& pending) { return pending.second->is_batch(); };
    return {std::ranges::any_of(pending_, is_batch) ? " " : "{", " "};
  }

 private:
  void say(const std::string& line) const { client_.send(line + '\n'); }

  void start(Input input, Defaults defaults) {
    const std::uint64_t serial = next_serial_++;
    Exchange::Listener listener{.done =
                                    [this, serial](const FinalReply& reply) {
                                      pending_.erase(serial);
                                      say(reply.text);
                                    },
                                .progress = [this](const std::string& reply) { say(reply); }};
    if (std::unique_ptr<Exchange> exchange =
            Exchange::begin(client_.service, client_.id, std::move(input), std::move(defaults),
                            std::move(listener))) {
      pending_.emplace(serial, std::move(exchange));
    }
  }

  // A stop may cross its request's reply on the way, so one that matches nothing is no error.
  void stop(const std::string& id) {
    for (auto& [serial, exchange] : pending_) {
      if (id == kNoId || exchange->has_id(id)) {
        exchange->stop();
      }
    }
  }

  Client client_;
  // By a serial number, since ids may repeat.
  std::map<std::uint64_t, std::unique_ptr<Exchange>> pending_;
  std::uint64_t next_serial_ = 0;
};

}  // namespace

std::unique_ptr<Session> make_session(Client client) {
  return std::make_unique<JsonSession>(std::move(client));
}

}  // namespace outflank::json
