// A fixed number of engines behind a bounded queue that serves its clients in turn.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <thread>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "engine/engine.hpp"
#include "engine/rules/stop.hpp"
#include "protocol/session/turn_queue.hpp"

namespace outflank {

struct PoolConfig {
  EngineConfig engine{};
  int engines = 1;
  std::size_t queue = 1024;  // Jobs that may wait.
  // A job that has waited a while is tried briefly on one more engine, and goes back to the queue
  // unless it ends there. So long searches do not hold up other clients' short ones.
  bool trials = false;
};

// Any thread may call it. It must outlive its tickets.
class SearchPool {
  struct Entry;

 public:
  using ClientId = std::uint64_t;
  using Time = std::chrono::steady_clock;

  // Unless its ticket is dropped first, it ends with one call of either `finish` or `refuse`.
  struct Job {
    // On a pool thread; never throws. If its engine is taken away for another client, it is
    // stopped, and is run again later.
    std::function<void(Engine&, const StopToken&)> run{};
    std::function<void()> finish = [] {};  // After the last run, on the same thread.
    std::function<void()> refuse{};        // There is no room. On a thread that calls submit().
    // A job that is stopped while it waits, or still waits at this time, runs at once on a small
    // spare engine. All such jobs share that engine, so `run` must then be brief.
    Time::time_point start_by = Time::time_point::max();
  };

  // Dropping it cancels the job: one that waits never runs, and one that runs is stopped.
  class Ticket {
   public:
    Ticket(Ticket&&) noexcept = default;
    Ticket& operator=(Ticket&&) = delete;
    ~Ticket();

    void stop();  // Asks for the job's answer now.

   private:
    friend class SearchPool;
    Ticket(SearchPool& pool, std::shared_ptr<Entry> entry);

    SearchPool* pool_;
    std::shared_ptr<Entry> entry_;
  };

  struct Load {
    std::size_t waiting = 0;
    std::size_t running = 0;
  };

  explicit SearchPool(const PoolConfig& config);  // Throws what Engine's constructor does.
  ~SearchPool();
  SearchPool(const SearchPool&) = delete;
  SearchPool& operator=(const SearchPool&) = delete;

  // A full queue refuses the newest job of whoever has the most waiting, so one client can use
  // all of it and still cannot keep another out.
  [[nodiscard]] Ticket submit(ClientId client, Job job);

  void forget_tables();  // No job that starts from now on sees what an earlier one left.
  void stop_all();       // Every job, now and from now on, runs with its stop requested.
  Load load() const;

 private:
  using EntryPtr = std::shared_ptr<Entry>;
  using Lock = std::unique_lock<std::mutex>;

  void serve_in_turn(Engine& engine);
  void serve_overdue(Engine& engine);
  void serve_trials(Engine& engine);
  void start_thread(void (SearchPool::*serve)(Engine&), const EngineConfig& config);
  void shut_down();

  // These need the lock. Those that are given it release it for a while.
  void run(Entry& entry, Engine& engine, Lock& lock);
  static void finish(Entry& entry, Lock& lock);
  void finish_or_requeue(const EntryPtr& entry, Lock& lock);
  std::size_t jobs_waiting() const;
  void enqueue(const EntryPtr& entry);
  bool dequeue(const Entry& entry);  // Returns whether it was waiting.
  EntryPtr make_room_for(const EntryPtr& entry);
  std::size_t engines_held_by(ClientId client) const;
  EntryPtr next_in_turn() const;
  EntryPtr next_for_trial() const;
  void share_engines();
  void limit_trial();
  void wake_spare_at(Time::time_point time);

  const std::size_t engine_count_;  // Without the spare and the one for trials.
  const std::size_t capacity_;      // Jobs waiting and running.
  std::vector<std::unique_ptr<Engine>> engines_;
  StopSource stop_all_;

  mutable std::mutex mutex_;
  std::condition_variable work_arrived_;
  std::condition_variable deadline_moved_;
  std::condition_variable queue_formed_;
  std::uint64_t next_serial_ = 0;
  // Every job that waits is in `waiting_`, and in one of the two that follow it.
  TurnQueue<EntryPtr> waiting_;
  std::map<std::pair<Time::time_point, std::uint64_t>, EntryPtr> by_deadline_;  // Then by serial.
  TurnQueue<EntryPtr> overdue_;
  Time::time_point spare_wakes_at_ = Time::time_point::max();
  std::unordered_map<ClientId, std::vector<EntryPtr>> holders_;  // Jobs on engines, oldest first.
  std::size_t running_ = 0;
  EntryPtr on_trial_;              // It is in no queue, but still counts as waiting.
  bool engine_reclaimed_ = false;  // A job has been told to give up its engine, and has not yet.
  std::unordered_set<const Engine*> used_since_forgetting_;
  bool closing_ = false;

  std::vector<std::thread> threads_;
};

}  // namespace outflank
