// What all sessions share: the analyst, the pool of engines and the operator's settings.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "book/analysis/analyst.hpp"
#include "engine/rules/error.hpp"
#include "protocol/session/crowd.hpp"
#include "protocol/session/pool.hpp"

namespace outflank {

using ClientId = SearchPool::ClientId;

enum class Dialect : std::uint8_t;
class QueryAdapter;
namespace http {
class Site;
}

struct ServiceConfig {
  Query defaults{};
  PoolConfig pool{};
  BookOptions book{};
  std::optional<Dialect> dialect{};  // Without one, each client's first line chooses.

  // Whether clients on a network share it. If so, no command touches a file, no search sees
  // another's hash table, and time in the queue counts against a request's limits.
  bool shared = false;
  std::optional<double> max_seconds{};  // Of one request to a shared service.
  std::string token{};                  // Empty if none is needed.
  std::vector<std::string> cors_origins{};
  // The host name that the server listens under, if it has no token and relies on loopback.
  std::optional<std::string> unguarded_loopback{};

  bool ponder = false;
  std::shared_ptr<QueryAdapter> adapter{};
  std::shared_ptr<const http::Site> site{};  // What a server offers besides the engine.
};

struct Metrics {
  std::uint64_t connections = 0;  // Open now. The rest are totals.
  std::uint64_t connections_accepted = 0;
  std::uint64_t connections_refused = 0;
  std::uint64_t answers = 0;
  std::uint64_t busy = 0;
  std::uint64_t nodes = 0;
  double search_seconds = 0;
};

// It belongs to the sessions' thread: all calls are made there, and all listeners run there.
class Service {
 public:
  // Runs a task later on the sessions' thread. Any thread may call it.
  using Post = std::function<void(std::function<void()>)>;

  // Either `done` or `failed` is called, once, and never from within ask().
  struct Listener {
    std::function<void(const Result&)> done{};
    std::function<void(const Error&)> failed{};
    ProgressFn progress{};
  };

  // Dropping it cancels the search and silences the listener, which may itself drop it.
  class Search {
   public:
    Search(std::optional<SearchPool::Ticket> ticket, std::shared_ptr<Listener> listener);
    void stop();  // `done` follows at once, with the best so far.

   private:
    std::optional<SearchPool::Ticket> ticket_;  // None for an answer from the book.
    std::shared_ptr<Listener> listener_;
  };

  Service(ServiceConfig config, Post post);  // Throws Error.

  [[nodiscard]] Search ask(ClientId client, Query query, Listener listener);
  // Adds a game to the user's book. The listener's result is empty.
  [[nodiscard]] Search learn(ClientId client, Game game, const Limits& limits, Listener listener);

  // Any other use of an engine. The work runs on a thread of the pool, and again if it was stopped
  // to free the engine. From `start_by` on it must be brief.
  using Work = std::function<Result(Engine&, const StopToken&, const ProgressFn&)>;
  [[nodiscard]] Search submit(ClientId client, Work work, SearchPool::Time::time_point start_by,
                              Listener listener);

  bool authorises(std::string_view token) const;

  const ServiceConfig& config() const { return config_; }
  const Post& post() const { return post_; }
  Analyst& analyst() { return analyst_; }
  SearchPool& pool() { return pool_; }
  Metrics& metrics() { return metrics_; }

 private:
  using WeakListener = std::weak_ptr<Listener>;

  SearchPool::Time::time_point apply_sharing_rules(Request& request) const;
  ProgressFn progress_for(const WeakListener& listener) const;
  void post_result(const WeakListener& listener, Result result);
  void post_failure(const WeakListener& listener, const Error& error);

  const ServiceConfig config_;
  const Post post_;
  Metrics metrics_;
  Crowd crowd_;
  Analyst analyst_;
  SearchPool pool_;  // Last, because its threads use the rest.
};

}  // namespace outflank
