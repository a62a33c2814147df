#include "protocol/session/pool.hpp"

#include "engine/machine.hpp"

#include <algorithm>
#include <utility>

namespace outflank {
namespace {

// A job keeps its engine for at least this long, so that short searches are never repeated.
constexpr std::chrono::milliseconds kShortestTurn{500};

constexpr std::chrono::milliseconds kWaitBeforeTrial{500};
constexpr std::chrono::milliseconds kLongestTrial{250};
constexpr std::chrono::milliseconds kTimeBetweenLooksForTrials{100};

constexpr double kSpareHashMb = 1;
// A short search uses no more of any table, so it gives the same answer on trial as in its turn.
constexpr double kTrialHashMb = 64;

EngineConfig small_engine(EngineConfig config, double hash_mb) {
  config.threads = 1;
  config.hash_mb = std::min(config.hash_mb, hash_mb);
  return config;
}

}  // namespace

struct SearchPool::Entry {
  ClientId client = 0;
  Job job;
  StopSource stop;  // The ticket's.

  // Under the pool's lock.
  std::uint64_t serial = 0;
  Time::time_point submitted = Time::now();
  Time::time_point started;
  bool has_run = false;
  StopSource stop_this_run;
  bool reclaimed = false;  // It was stopped only because its engine is wanted.
};

SearchPool::Ticket::Ticket(SearchPool& pool, std::shared_ptr<Entry> entry)
    : pool_(&pool), entry_(std::move(entry)) {}

SearchPool::Ticket::~Ticket() {
  if (!entry_) {
    return;
  }
  entry_->stop.request_stop();
  const std::lock_guard lock(pool_->mutex_);
  pool_->dequeue(*entry_);
}

void SearchPool::Ticket::stop() {
  entry_->stop.request_stop();
  const std::lock_guard lock(pool_->mutex_);
  if (pool_->dequeue(*entry_)) {
    entry_->job.start_by = Time::now();
    pool_->enqueue(entry_);
  }
}

SearchPool::SearchPool(const PoolConfig& config)
    : engine_count_(config.engines), capacity_(config.queue + engine_count_) {
  check_tables_fit(config.engines, config.engine.hash_mb);
  try {
    for (int i = 0; i < config.engines; ++i) {
      start_thread(&SearchPool::serve_in_turn, config.engine);
    }
    start_thread(&SearchPool::serve_overdue, small_engine(config.engine, kSpareHashMb));
    if (config.trials) {
      start_thread(&SearchPool::serve_trials, small_engine(config.engine, kTrialHashMb));
    }
  } catch (...) {
    shut_down();
    throw;
  }
}

SearchPool::~SearchPool() {
  shut_down();
}

void SearchPool::start_thread(void (SearchPool::*serve)(Engine&), const EngineConfig& config) {
  Engine& engine = *engines_.emplace_back(std::make_unique<Engine>(config));
  threads_.emplace_back(serve, this, std::ref(engine));
}

void SearchPool::shut_down() {
  stop_all();
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  work_arrived_.notify_all();
  deadline_moved_.notify_all();
  queue_formed_.notify_all();
  for (std::thread& thread : threads_) {
    thread.join();
  }
}

SearchPool::Ticket SearchPool::submit(ClientId client, Job job) {
  const auto entry = std::make_shared<Entry>();
  entry->client = client;
  const bool is_overdue = job.start_by <= Time::now();
  entry->job = std::move(job);

  EntryPtr refused;
  {
    const std::lock_guard lock(mutex_);
    entry->serial = next_serial_++;
    if (jobs_waiting() + running_ >= capacity_) {
      refused = make_room_for(entry);
    }
    if (refused != entry) {
      enqueue(entry);
      share_engines();
    }
  }
  if (!is_overdue) {  // Otherwise the spare engine has been woken for it.
    work_arrived_.notify_one();
  }
  if (refused) {
    refused->job.refuse();
  }
  return {*this, entry};
}

void SearchPool::forget_tables() {
  const std::lock_guard lock(mutex_);
  used_since_forgetting_.clear();
}

void SearchPool::stop_all() {
  stop_all_.request_stop();
}

SearchPool::Load SearchPool::load() const {
  const std::lock_guard lock(mutex_);
  return {.waiting = jobs_waiting(), .running = running_};
}

void SearchPool::serve_in_turn(Engine& engine) {
  Lock lock(mutex_);
  while (true) {
    work_arrived_.wait(lock, [this] { return closing_ || !waiting_.empty(); });
    if (closing_) {
      return;
    }
    const EntryPtr entry = next_in_turn();
    dequeue(*entry);
    waiting_.send_to_back(entry->client);
    holders_[entry->client].push_back(entry);
    if (++running_ == engine_count_ && !waiting_.empty()) {
      queue_formed_.notify_one();
    }

    run(*entry, engine, lock);

    --running_;
    std::erase(holders_[entry->client], entry);
    if (holders_[entry->client].empty()) {
      holders_.erase(entry->client);
    }
    waiting_.send_to_back(entry->client);  // Whoever came during its search goes first.
    engine_reclaimed_ = engine_reclaimed_ && !entry->reclaimed;
    finish_or_requeue(entry, lock);
  }
}

void SearchPool::serve_trials(Engine& engine) {
  Lock lock(mutex_);
  while (!closing_) {
    if (const EntryPtr entry = next_for_trial()) {
      dequeue(*entry);
      on_trial_ = entry;
      run(*entry, engine, lock);
      on_trial_.reset();
      finish_or_requeue(entry, lock);
    } else if (waiting_.empty()) {
      queue_formed_.wait(lock);
    } else {
      // It sleeps through new jobs, which a crowd sends by the thousand.
      lock.unlock();
      std::this_thread::sleep_for(kTimeBetweenLooksForTrials);
      lock.lock();
    }
  }
}

// This thread also keeps the time for share_engines() and limit_trial().
void SearchPool::serve_overdue(Engine& engine) {
  Lock lock(mutex_);
  while (!closing_) {
    // An alarm stays set when its job leaves, which spares this thread a wake-up for each new job.
    if (const Time::time_point now = Time::now(); spare_wakes_at_ <= now) {
      while (!by_deadline_.empty() && by_deadline_.begin()->second->job.start_by <= now) {
        const EntryPtr entry = by_deadline_.extract(by_deadline_.begin()).mapped();
        overdue_.add(entry->client, entry->serial, entry);
      }
      spare_wakes_at_ = by_deadline_.empty() ? Time::time_point::max()
                                             : by_deadline_.begin()->second->job.start_by;
      share_engines();
      limit_trial();
    }
    if (!overdue_.empty()) {
      const EntryPtr entry = overdue_.turns().front().oldest();
      dequeue(*entry);
      overdue_.send_to_back(entry->client);
      run(*entry, engine, lock);
      finish(*entry, lock);
    } else if (const Time::time_point alarm = spare_wakes_at_; alarm == Time::time_point::max()) {
      deadline_moved_.wait(lock);
    } else {
      deadline_moved_.wait_until(lock, alarm);
    }
  }
}

void SearchPool::run(Entry& entry, Engine& engine, Lock& lock) {
  if (used_since_forgetting_.insert(&engine).second) {
    engine.forget();
  }
  StopSource stop;
  entry.stop_this_run = stop;
  entry.started = Time::now();
  entry.has_run = true;
  share_engines();
  limit_trial();
  lock.unlock();
  {
    const auto pass_on = [&stop] { stop.request_stop(); };
    const StopCallback on_stop(entry.stop.get_token(), pass_on);
    const StopCallback on_stop_all(stop_all_.get_token(), pass_on);
    entry.job.run(engine, stop.get_token());
  }
  lock.lock();
}

void SearchPool::finish(Entry& entry, Lock& lock) {
  lock.unlock();
  entry.job.finish();
  lock.lock();
}

void SearchPool::finish_or_requeue(const EntryPtr& entry, Lock& lock) {
  if (std::exchange(entry->reclaimed, false) && !entry->stop.stop_requested()) {
    enqueue(entry);
    work_arrived_.notify_one();
    share_engines();
  } else {
    finish(*entry, lock);
  }
}

std::size_t SearchPool::jobs_waiting() const {
  return waiting_.size() + (on_trial_ ? 1 : 0);
}

void SearchPool::enqueue(const EntryPtr& entry) {
  waiting_.add(entry->client, entry->serial, entry);
  by_deadline_.emplace(std::pair(entry->job.start_by, entry->serial), entry);
  wake_spare_at(entry->job.start_by);
  if (running_ == engine_count_) {
    queue_formed_.notify_one();
  }
}

bool SearchPool::dequeue(const Entry& entry) {
  by_deadline_.erase({entry.job.start_by, entry.serial});
  overdue_.remove(entry.client, entry.serial);
  return waiting_.remove(entry.client, entry.serial);
}

// Returns the job to refuse, which is `entry` unless another client has more than its share.
SearchPool::EntryPtr SearchPool::make_room_for(const EntryPtr& entry) {
  const auto greediest = std::ranges::max_element(
      waiting_.turns(), {}, [](const auto& client) { return client.items.size(); });
  if (waiting_.empty() || greediest->items.size() <= waiting_.size_of(entry->client) + 1) {
    return entry;
  }
  EntryPtr newest = greediest->newest();
  dequeue(*newest);
  return newest;
}

std::size_t SearchPool::engines_held_by(ClientId client) const {
  const auto found = holders_.find(client);
  return found == holders_.end() ? 0 : found->second.size();
}

// The oldest job of the first client among those that hold the fewest engines.
SearchPool::EntryPtr SearchPool::next_in_turn() const {
  const auto* chosen = &waiting_.turns().front();
  for (const auto& client : waiting_.turns()) {
    const std::size_t held = engines_held_by(client.id);
    if (held == 0) {
      return client.oldest();
    }
    if (held < engines_held_by(chosen->id)) {
      chosen = &client;
    }
  }
  return chosen->oldest();
}

SearchPool::EntryPtr SearchPool::next_for_trial() const {
  const Time::time_point now = Time::now();
  for (const auto& client : waiting_.turns()) {
    const EntryPtr& entry = client.oldest();
    if (!entry->has_run && now >= entry->submitted + kWaitBeforeTrial &&
        engines_held_by(client.id) == 0) {
      return entry;
    }
  }
  return nullptr;
}

// If a client waits without an engine while another holds several, takes one back. The newest job
// has the least work to lose, and the oldest is never touched, so every client makes progress.
void SearchPool::share_engines() {
  const bool engine_is_free = running_ < engine_count_;
  const bool someone_holds_several = holders_.size() < running_;
  if (engine_is_free || !someone_holds_several || engine_reclaimed_ || waiting_.empty() ||
      engines_held_by(next_in_turn()->client) > 0) {
    return;
  }
  const auto richest = std::ranges::max_element(
      holders_, {}, [](const auto& holder) { return holder.second.size(); });
  Entry& newest = *richest->second.back();
  if (const Time::time_point due = newest.started + kShortestTurn; Time::now() < due) {
    wake_spare_at(due);
    return;
  }
  engine_reclaimed_ = newest.reclaimed = true;
  newest.stop_this_run.request_stop();
}

void SearchPool::limit_trial() {
  if (!on_trial_) {
    return;
  }
  if (const Time::time_point due = on_trial_->started + kLongestTrial; Time::now() < due) {
    wake_spare_at(due);
    return;
  }
  on_trial_->reclaimed = true;
  on_trial_->stop_this_run.request_stop();
}

void SearchPool::wake_spare_at(Time::time_point time) {
  if (time < spare_wakes_at_) {
    spare_wakes_at_ = time;
    deadline_moved_.notify_one();
  }
}

}  // namespace outflank
