#include "protocol/service.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "engine/time_budget.hpp"
#include "protocol/limits.hpp"
#include "protocol/log.hpp"

namespace outflank {
namespace {

using Time = SearchPool::Time;
using Seconds = std::chrono::duration<double>;

// What a request gets when it has spent all its time in the queue.
constexpr double kOverdueSeconds = 0.001;

void charge_for_waiting(Limits& limits, double waited, bool overdue) {
  const auto charge = [waited](double& seconds) {
    seconds = std::max(seconds - waited, std::min(seconds, kOverdueSeconds));
  };
  if (limits.movetime) {
    charge(*limits.movetime);
  }
  if (limits.clock) {
    charge(limits.clock->remaining);
  }
  if (overdue) {
    limits.deadline = kOverdueSeconds;
  } else if (limits.deadline) {
    charge(*limits.deadline);
  }
}

}  // namespace

Service::Search::Search(SearchPool::Ticket ticket, std::shared_ptr<Listener> listener)
    : ticket_(std::move(ticket)), listener_(std::move(listener)) {}

Service::Service(ServiceConfig config, Post post)
    : config_(std::move(config)),
      post_(std::move(post)),
      analyst_(config_.book),
      pool_(config_.pool) {}

Service::Search Service::ask(ClientId client, Query query, Listener listener) {
  const Time::time_point asked = Time::now();
  Time::time_point start_by = Time::time_point::max();
  if (config_.shared) {
    query.request.keep_table = false;
    query.request.limits.deadline = config_.max_seconds;
    if (std::optional<Clock>& clock = query.request.limits.clock) {
      // All who are waiting may fall overdue at once, and are then answered one by one.
      clock->lag = kOverdueSeconds * static_cast<double>(pool_.load().waiting);
    }
    const TimeBudget budget(query.request.limits, query.request.board.empties());
    const Seconds patience(std::min(budget.longest_wait(), kMaxSeconds));
    start_by = asked + std::chrono::duration_cast<Time::duration>(patience);
  }
  Work work = [this, query = std::move(query), asked, start_by](
                  Engine& engine, const std::stop_token& stop, const ProgressFn& progress) mutable {
    if (config_.shared) {
      const Time::time_point now = Time::now();
      charge_for_waiting(query.request.limits, Seconds(now - asked).count(), now >= start_by);
    }
    return analyst_.answer(engine, query, stop, progress);
  };
  return submit(client, std::move(work), start_by, std::move(listener));
}

Service::Search Service::learn(ClientId client, Game game, const Limits& limits,
                               Listener listener) {
  Work work = [this, game = std::move(game), limits](Engine& engine, const std::stop_token& stop,
                                                     const ProgressFn& /*progress*/) {
    analyst_.learn(engine, game, limits, stop);
    return Result{};
  };
  return submit(client, std::move(work), Time::time_point::max(), std::move(listener));
}

Service::Search Service::submit(ClientId client, Work work, Time::time_point start_by,
                                Listener listener) {
  const auto owner = std::make_shared<Listener>(std::move(listener));
  const WeakListener weak = owner;
  SearchPool::Job job{.start_by = start_by};
  job.run = [this, weak, work = std::move(work),
             progress = owner->progress ? progress_for(weak) : ProgressFn{}](
                Engine& engine, const std::stop_token& stop) {
    try {
      post_result(weak, work(engine, stop, progress));
    } catch (const InputError& error) {
      post_failure(weak, error);
    } catch (const std::exception& error) {
      logging::error(std::string("a search failed: ") + error.what());
      post_failure(weak, InputError("internal", error.what()));
    }
  };
  job.refuse = [this, weak] {
    ++metrics_.busy;
    post_failure(weak, InputError("busy", "the server is busy: its queue is full"));
  };
  return {pool_.submit(client, std::move(job)), owner};
}

ProgressFn Service::progress_for(const WeakListener& listener) const {
  return [this, listener](const Result& so_far) {
    post_([listener, so_far] {
      if (const auto alive = listener.lock()) {
        alive->progress(so_far);
      }
    });
  };
}

void Service::post_result(const WeakListener& listener, Result result) {
  post_([this, listener, result = std::move(result)] {
    metrics_.nodes += result.nodes;
    metrics_.search_seconds += result.seconds;
    if (const auto alive = listener.lock()) {
      ++metrics_.answers;
      alive->done(result);
    }
  });
}

void Service::post_failure(const WeakListener& listener, const InputError& error) {
  post_([listener, error] {
    if (const auto alive = listener.lock()) {
      alive->failed(error);
    }
  });
}

// Its time does not tell how much of the token was right.
bool Service::authorises(std::string_view token) const {
  const std::string& secret = config_.token;
  if (secret.empty()) {
    return true;
  }
  std::size_t difference = token.size() ^ secret.size();
  for (std::size_t i = 0; i < token.size(); ++i) {
    difference |= static_cast<unsigned char>(token[i] ^ secret[i % secret.size()]);
  }
  return difference == 0;
}

}  // namespace outflank
