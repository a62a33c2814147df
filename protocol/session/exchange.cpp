#include "protocol/session/exchange.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "book/analysis/review.hpp"
#include "protocol/json/limits.hpp"

namespace outflank::json {
namespace {

// After this long, a review gives its engine back and joins the queue again.
constexpr std::chrono::milliseconds kReviewTurn{100};

// A step that is stopped is dropped, since the stop may only mean that the engine is wanted. The
// result says whether that happened.
Result take_review_turn(review::PartialReview& partial, const Analyst& analyst, Engine& engine,
                        const StopToken& stop) {
  const auto start = std::chrono::steady_clock::now();
  std::chrono::duration<double> spent{0};
  while (!partial.is_done() && spent < kReviewTurn && !stop.stop_requested()) {
    review::PartialReview further = partial;
    further.advance(analyst, engine, stop);
    if (!stop.stop_requested()) {
      partial = std::move(further);
    }
    spent = std::chrono::steady_clock::now() - start;
  }
  return {.seconds = spent.count(), .stopped = stop.stop_requested()};
}

// Judges the remaining moves with hardly any search.
Result rush_review(review::PartialReview& partial, const Analyst& analyst, Engine& engine) {
  StopSource at_once;
  at_once.request_stop();
  while (!partial.is_done()) {
    partial.advance(analyst, engine, at_once.get_token());
  }
  return {};
}

}  // namespace

Defaults defaults_of(Service& service) {
  return {.query = service.config().defaults, .book = service.analyst().book()};
}

Exchange::Exchange(Service& service, ClientId client, Defaults defaults, Listener listener)
    : service_(service),
      client_(client),
      defaults_(std::move(defaults)),
      listener_(std::move(listener)) {
  if (const ServiceConfig& config = service.config(); config.shared && config.max_seconds) {
    finish_by_ = Time::now() + std::chrono::duration_cast<Time::duration>(
                                   std::chrono::duration<double>(*config.max_seconds));
  }
}

std::unique_ptr<Exchange> Exchange::begin(Service& service, ClientId client, Input input,
                                          Defaults defaults, Listener listener) {
  std::unique_ptr<Exchange> exchange(
      new Exchange(service, client, std::move(defaults), std::move(listener)));
  if (auto* message = std::get_if<Message>(&input)) {
    exchange->start(std::move(*message));
  } else {
    exchange->batch_ = std::get<Batch>(std::move(input));
    exchange->start_more_of_batch();
  }
  return exchange->finish_if_answered() ? nullptr : std::move(exchange);
}

bool Exchange::has_id(std::string_view id) const {
  return batch_ ? std::ranges::find(batch_->items, id, &Batch::Item::id) != batch_->items.end()
                : running_.begin()->second.message.id == id;
}

void Exchange::stop() {
  is_stopped_ = true;
  for (auto& [index, running] : running_) {
    running.search->stop();
  }
}

void Exchange::start(Message message) {
  const std::size_t index = replies_.size();
  std::optional<FinalReply> reply = reply_without_engine(message, *defaults_.book);
  replies_.push_back(reply.value_or(FinalReply{}));
  if (reply) {
    return;
  }
  message.progress = message.progress && listener_.progress;
  Running& running = running_.emplace(index, Running{std::move(message)}).first->second;
  if (running.message.action == Action::kAnalyse) {
    analyse(index);
    return;
  }
  running.review = std::make_shared<review::PartialReview>(
      running.message.record, review::Settings{running.message.query, running.message.given_moves});
  running.review->finish_by = finish_by_;
  continue_review(index);
}

// With one request for each engine, none of them spends its own time waiting for the others.
void Exchange::start_more_of_batch() {
  while (batch_ && replies_.size() < batch_->items.size() &&
         std::ssize(running_) < service_.config().pool.engines) {
    start(read_message(batch_->items[replies_.size()], defaults_));
  }
}

void Exchange::analyse(std::size_t index) {
  Running& running = running_.at(index);
  const Message& message = running.message;
  Service::Listener listener = listener_for(index, [this, index, &message](const Result& result) {
    conclude(index, {analysis_reply(message, result)});
  });
  if (message.progress) {
    listener.progress = [this, &message](const Result& so_far) {
      listener_.progress(analysis_reply(message, so_far, false));
    };
  }
  Query query = message.query;
  if (finish_by_) {
    const double left = std::chrono::duration<double>(*finish_by_ - Time::now()).count();
    std::optional<double>& deadline = query.request.limits.deadline;
    deadline = std::clamp(left, 0.0, deadline.value_or(kMaxSeconds));
  }
  running.search.emplace(service_.ask(client_, std::move(query), std::move(listener)));
  if (is_stopped_) {
    running.search->stop();
  }
}

void Exchange::continue_review(std::size_t index) {
  Running& running = running_.at(index);
  if (running.message.progress) {
    listener_.progress(review_reply(running.message, *running.review));
  }
  Service::Listener listener = listener_for(index, [this, index, &running](const Result& turn) {
    if (running.review->is_done()) {
      conclude(index, {review_reply(running.message, *running.review)});
      return;
    }
    is_stopped_ = is_stopped_ || turn.stopped;  // The server may be shutting down.
    continue_review(index);
  });
  const Time::time_point rush_at =
      is_stopped_ ? Time::now() : finish_by_.value_or(Time::time_point::max());
  Service::Work work = [partial = running.review, &analyst = service_.analyst(), rush_at](
                           Engine& engine, const StopToken& stop, const ProgressFn& /*progress*/) {
    return Time::now() >= rush_at ? rush_review(*partial, analyst, engine)
                                  : take_review_turn(*partial, analyst, engine, stop);
  };
  running.search.emplace(service_.submit(client_, std::move(work), rush_at, std::move(listener)));
}

Service::Listener Exchange::listener_for(std::size_t index,
                                         std::function<void(const Result&)> done) {
  return {.done = std::move(done), .failed = [this, index](const Error& error) {
            conclude(index, {error_reply(running_.at(index).message.id, error), error.code()});
          }};
}

void Exchange::conclude(std::size_t index, FinalReply reply) {
  replies_[index] = std::move(reply);
  running_.erase(index);
  start_more_of_batch();
  finish_if_answered();
}

// If it returns true, the exchange may be gone.
bool Exchange::finish_if_answered() {
  if (!running_.empty()) {
    return false;
  }
  const FinalReply reply = batch_ ? batch_reply(replies_) : std::move(replies_.front());
  std::exchange(listener_.done, {})(reply);
  return true;
}

}  // namespace outflank::json
