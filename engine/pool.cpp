#include "engine/pool.hpp"

#include "engine/machine.hpp"

#include <algorithm>
#include <utility>

namespace outflank {

struct SearchPool::Entry {
  ClientId client = 0;
  Job job;
  std::stop_source stop;

  // Under the pool's lock. The places are valid while it waits.
  bool waiting = false;
  std::list<EntryPtr>::iterator place_in_client;
  Deadlines::iterator place_in_deadlines;
};

SearchPool::Ticket::Ticket(SearchPool& pool, std::shared_ptr<Entry> entry)
    : pool_(&pool), entry_(std::move(entry)) {}

SearchPool::Ticket::~Ticket() {
  if (!entry_) {
    return;
  }
  entry_->stop.request_stop();
  const std::lock_guard lock(pool_->mutex_);
  if (entry_->waiting) {
    pool_->dequeue(entry_);
  }
}

void SearchPool::Ticket::stop() {
  entry_->stop.request_stop();
  const std::lock_guard lock(pool_->mutex_);
  if (entry_->waiting) {
    pool_->deadlines_.erase(entry_->place_in_deadlines);
    pool_->schedule(entry_, Time::now());
  }
}

SearchPool::SearchPool(const PoolConfig& config)
    : capacity_(config.queue + static_cast<std::size_t>(config.engines)) {
  check_tables_fit(config.engines, config.engine.hash_mb);
  EngineConfig spare = config.engine;
  spare.threads = 1;
  spare.hash_mb = std::min(spare.hash_mb, 1.0);
  try {
    for (int i = 0; i <= config.engines; ++i) {
      const bool is_spare = i == config.engines;
      Engine& engine =
          *engines_.emplace_back(std::make_unique<Engine>(is_spare ? spare : config.engine));
      threads_.emplace_back(is_spare ? &SearchPool::serve_overdue : &SearchPool::serve_in_turn,
                            this, std::ref(engine));
    }
  } catch (...) {
    shut_down();
    throw;
  }
}

SearchPool::~SearchPool() {
  shut_down();
}

void SearchPool::shut_down() {
  stop_all();
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  work_arrived_.notify_all();
  deadline_moved_.notify_all();
  for (std::thread& thread : threads_) {
    thread.join();
  }
}

SearchPool::Ticket SearchPool::submit(ClientId client, Job job) {
  const auto entry = std::make_shared<Entry>();
  entry->client = client;
  entry->job = std::move(job);

  EntryPtr refused;
  {
    const std::lock_guard lock(mutex_);
    if (deadlines_.size() + running_ >= capacity_) {
      refused = make_room_for(entry);
    }
    if (refused != entry) {
      enqueue(entry);
    }
  }
  work_arrived_.notify_one();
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
  return {.waiting = deadlines_.size(), .running = running_};
}

void SearchPool::serve_in_turn(Engine& engine) {
  std::unique_lock lock(mutex_);
  while (true) {
    work_arrived_.wait(lock, [this] { return closing_ || !turns_.empty(); });
    if (closing_) {
      return;
    }
    const EntryPtr entry = dequeue(turns_.front().waiting.front());
    send_to_back(entry->client);
    ++running_;
    run(*entry, engine, lock);
    --running_;
    send_to_back(entry->client);  // Whoever came during its search goes first.
  }
}

void SearchPool::serve_overdue(Engine& engine) {
  std::unique_lock lock(mutex_);
  while (!closing_) {
    if (!deadlines_.empty() && deadlines_.begin()->first <= Time::now()) {
      const EntryPtr entry = dequeue(deadlines_.begin()->second);
      run(*entry, engine, lock);
      continue;
    }
    // Keeping an alarm whose job has left spares this thread a wake-up for every later job.
    if (spare_wakes_at_ <= Time::now()) {
      spare_wakes_at_ = deadlines_.empty() ? Time::time_point::max() : deadlines_.begin()->first;
    }
    if (const Time::time_point alarm = spare_wakes_at_; alarm == Time::time_point::max()) {
      deadline_moved_.wait(lock);
    } else {
      deadline_moved_.wait_until(lock, alarm);
    }
  }
}

void SearchPool::run(Entry& entry, Engine& engine, std::unique_lock<std::mutex>& lock) {
  if (used_since_forgetting_.insert(&engine).second) {
    engine.forget();
  }
  lock.unlock();
  const std::stop_callback on_stop_all(stop_all_.get_token(),
                                       [&entry] { entry.stop.request_stop(); });
  entry.job.run(engine, entry.stop.get_token());
  lock.lock();
}

void SearchPool::enqueue(const EntryPtr& entry) {
  const auto [found, is_new] = clients_.try_emplace(entry->client);
  if (is_new) {
    found->second = turns_.insert(turns_.end(), Client{entry->client});
  }
  std::list<EntryPtr>& waiting = found->second->waiting;
  entry->place_in_client = waiting.insert(waiting.end(), entry);
  entry->waiting = true;
  schedule(entry, entry->job.start_by);
}

void SearchPool::schedule(const EntryPtr& entry, Time::time_point start_by) {
  entry->place_in_deadlines = deadlines_.emplace(start_by, entry);
  if (start_by < spare_wakes_at_) {
    spare_wakes_at_ = start_by;
    deadline_moved_.notify_one();
  }
}

SearchPool::EntryPtr SearchPool::dequeue(EntryPtr entry) {
  const auto client = clients_.at(entry->client);
  client->waiting.erase(entry->place_in_client);
  if (client->waiting.empty()) {
    turns_.erase(client);
    clients_.erase(entry->client);
  }
  deadlines_.erase(entry->place_in_deadlines);
  entry->waiting = false;
  return entry;
}

// Returns the job to refuse, which is `entry` unless another client has more than its share.
SearchPool::EntryPtr SearchPool::make_room_for(const EntryPtr& entry) {
  const auto own = clients_.find(entry->client);
  const std::size_t own_jobs = own == clients_.end() ? 1 : own->second->waiting.size() + 1;
  const auto greediest = std::ranges::max_element(
      turns_, {}, [](const Client& client) { return client.waiting.size(); });
  if (greediest == turns_.end() || greediest->waiting.size() <= own_jobs) {
    return entry;
  }
  return dequeue(greediest->waiting.back());
}

void SearchPool::send_to_back(ClientId client) {
  if (const auto found = clients_.find(client); found != clients_.end()) {
    turns_.splice(turns_.end(), turns_, found->second);
  }
}

}  // namespace outflank
