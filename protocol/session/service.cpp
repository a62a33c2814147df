#include "protocol/session/service.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "engine/time_budget.hpp"
#include "protocol/json/limits.hpp"
#include "protocol/session/log.hpp"
#include "protocol/session/query_adapter.hpp"

namespace outflank {
namespace {

using Time = SearchPool::Time;
using Seconds = std::chrono::duration<double>;

// A request that has spent all its time in the queue gets a brief search. In a crowd it is briefer
// still, so that one such search for every client fits in a round.
constexpr double kOverdueSeconds = 0.001;
constexpr double kOverdueRoundSeconds = 0.01;

// A crowd delays moves even outside the queue, in the network and in the wait for a core. For each
// client in it, a game keeps time back: on every move, and once for a sudden stall.
constexpr double kLagSecondsPerClient = 0.00025;
constexpr double kReserveSecondsPerClient = 0.002;
constexpr double kLargestReserveShare = 0.75;

void allow_for_crowd(Clock& clock, std::size_t clients) {
  const auto size = static_cast<double>(clients);
  clock.lag = kLagSecondsPerClient * size;
  clock.remaining -=
      std::min(kReserveSecondsPerClient * size, kLargestReserveShare * clock.remaining);
}

void charge_for_waiting(Limits& limits, double waited) {
  const auto charge = [waited](double& seconds) {
    seconds = std::max(seconds - waited, std::min(seconds, kOverdueSeconds));
  };
  if (limits.movetime) {
    charge(*limits.movetime);
  }
  if (limits.clock) {
    charge(limits.clock->remaining);
  }
  if (limits.deadline) {
    charge(*limits.deadline);
  }
}

void make_brief(Limits& limits, std::size_t clients) {
  const double share = kOverdueRoundSeconds / static_cast<double>(clients);
  limits.deadline = std::min(kOverdueSeconds, share);
  if (limits.clock) {  // Its own budget may be nothing at all.
    limits.clock.reset();
    limits.movetime = limits.deadline;
  }
}

// What a job has come to. A job that loses its engine starts again, so there may be several runs.
struct JobOutcome {
  std::optional<Result> result;
  std::optional<Error> failure;

  bool is_improved_by(const Result& later) const { return !result || later.nodes >= result->nodes; }
};

}  // namespace

Service::Search::Search(std::optional<SearchPool::Ticket> ticket,
                        std::shared_ptr<Listener> listener)
    : ticket_(std::move(ticket)), listener_(std::move(listener)) {}

void Service::Search::stop() {
  if (ticket_) {
    ticket_->stop();
  }
}

Service::Service(ServiceConfig config, Post post)
    : config_(std::move(config)),
      post_(std::move(post)),
      analyst_(config_.book),
      pool_(config_.pool) {}

Service::Search Service::ask(ClientId client, Query query, Listener listener) {
  const Time::time_point asked = Time::now();
  crowd_.note(client, asked);
  std::optional<Result> booked =
      config_.adapter ? config_.adapter->adapt(query, listener) : std::nullopt;
  booked = booked ? std::move(booked) : analyst_.answer_from_book(query);
  if (booked) {
    const auto owner = std::make_shared<Listener>(std::move(listener));
    post_result(owner, std::move(*booked));
    return {std::nullopt, owner};
  }
  const Time::time_point start_by =
      config_.shared ? apply_sharing_rules(query.request) : Time::time_point::max();
  Work work = [this, query = std::move(query), asked, start_by, clients = crowd_.size()](
                  Engine& engine, const StopToken& stop, const ProgressFn& progress) {
    Query this_run = query;
    if (const Time::time_point now = Time::now(); now >= start_by) {
      make_brief(this_run.request.limits, clients);
    } else if (config_.shared) {
      charge_for_waiting(this_run.request.limits, Seconds(now - asked).count());
    }
    return analyst_.answer(engine, this_run, stop, progress);
  };
  return submit(client, std::move(work), start_by, std::move(listener));
}

// Returns the time at which the request must stop waiting for an engine.
Time::time_point Service::apply_sharing_rules(Request& request) const {
  Limits& limits = request.limits;
  request.keep_table = false;
  limits.deadline =
      std::min(limits.deadline.value_or(kMaxSeconds), config_.max_seconds.value_or(kMaxSeconds));
  if (limits.clock) {
    allow_for_crowd(*limits.clock, crowd_.size());
  }
  const Seconds patience(
      request.board.is_over() ? 0 : TimeBudget(limits, request.board.empties()).longest_wait());
  return Time::now() + std::chrono::duration_cast<Time::duration>(patience);
}

Service::Search Service::learn(ClientId client, Game game, const Limits& limits,
                               Listener listener) {
  Work work = [this, game = std::move(game), limits](Engine& engine, const StopToken& stop,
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
  const auto outcome = std::make_shared<JobOutcome>();
  ProgressFn progress;
  if (owner->progress) {
    progress = [outcome, report = progress_for(weak)](const Result& so_far) {
      if (outcome->is_improved_by(so_far)) {
        report(so_far);
      }
    };
  }
  SearchPool::Job job{.start_by = start_by};
  job.run = [outcome, work = std::move(work), progress = std::move(progress)](
                Engine& engine, const StopToken& stop) {
    try {
      Result result = work(engine, stop, progress);
      if (!result.stopped || outcome->is_improved_by(result)) {
        outcome->result = std::move(result);
      }
    } catch (const Error& error) {
      outcome->failure = error;
    } catch (const std::exception& error) {
      logging::error(std::string("a search failed: ") + error.what());
      outcome->failure = Error(ErrorCode::kInternal, error.what());
    }
  };
  job.finish = [this, weak, outcome] {
    if (outcome->failure) {
      post_failure(weak, *outcome->failure);
    } else {
      post_result(weak, std::move(*outcome->result));
    }
  };
  job.refuse = [this, weak] {
    ++metrics_.busy;
    post_failure(weak, Error(ErrorCode::kBusy, "the server is busy: its queue is full"));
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

void Service::post_failure(const WeakListener& listener, const Error& error) {
  post_([listener, error] {
    if (const auto alive = listener.lock()) {
      alive->failed(error);
    }
  });
}

// Compares in constant time, so that timing cannot reveal part of the token.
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
