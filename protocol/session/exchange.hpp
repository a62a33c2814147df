// One JSON request or batch on its way through the service, for JSON lines and HTTP alike.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/json/codec.hpp"
#include "protocol/session/service.hpp"

namespace outflank::json {

Defaults defaults_of(Service& service);

// A batch or a review enters the queue a little at a time, so other clients get their turns in
// between. On a shared service all of it has the time of one request. Dropping it cancels it.
class Exchange {
 public:
  struct Listener {
    std::function<void(const FinalReply&)> done;         // It may drop the exchange.
    std::function<void(const std::string&)> progress{};  // Without it, there are no reports.
  };

  // Returns null if no engine was needed, and then it has called `done` already.
  static std::unique_ptr<Exchange> begin(Service& service, ClientId client, Input input,
                                         Defaults defaults, Listener listener);

  bool is_batch() const { return batch_.has_value(); }
  bool has_id(std::string_view id) const;
  void stop();  // `done` follows soon, with the best so far.

 private:
  using Time = SearchPool::Time;

  // A request that waits for an engine or has one.
  struct Running {
    Message message;
    // While a search runs, only that search touches it.
    std::shared_ptr<review::PartialReview> review{};
    std::optional<Service::Search> search{};
  };

  Exchange(Service& service, ClientId client, Defaults defaults, Listener listener);

  void start(Message message);
  void start_more_of_batch();
  void analyse(std::size_t index);
  void continue_review(std::size_t index);
  Service::Listener listener_for(std::size_t index, std::function<void(const Result&)> done);
  void conclude(std::size_t index, FinalReply reply);
  bool finish_if_answered();

  Service& service_;
  const ClientId client_;
  const Defaults defaults_;
  Listener listener_;
  std::optional<Time::time_point> finish_by_;
  bool is_stopped_ = false;

  std::optional<Batch> batch_;
  std::vector<FinalReply> replies_;         // One for each request that has started.
  std::map<std::size_t, Running> running_;  // By their places in `replies_`.
};

}  // namespace outflank::json
