// A fixed number of engines behind a bounded queue that serves its clients in turn.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <stop_token>
#include <thread>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "engine/engine.hpp"

namespace outflank {

struct PoolConfig {
  EngineConfig engine{};
  int engines = 1;
  std::size_t queue = 1024;  // Jobs that may wait.
};

// Any thread may call it. It must outlive its tickets.
class SearchPool {
  struct Entry;

 public:
  using ClientId = std::uint64_t;
  using Time = std::chrono::steady_clock;

  // Unless its ticket is dropped first, exactly one of the two functions is called.
  struct Job {
    std::function<void(Engine&, const std::stop_token&)> run{};  // On a pool thread; never throws.
    std::function<void()> refuse{};  // There is no room. On a thread that calls submit().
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
  using Deadlines = std::multimap<Time::time_point, EntryPtr>;
  struct Client {
    ClientId id;
    std::list<EntryPtr> waiting{};
  };

  void serve_in_turn(Engine& engine);
  void serve_overdue(Engine& engine);
  void run(Entry& entry, Engine& engine, std::unique_lock<std::mutex>& lock);
  void shut_down();

  // These need the lock.
  void enqueue(const EntryPtr& entry);
  void schedule(const EntryPtr& entry, Time::time_point start_by);
  EntryPtr dequeue(EntryPtr entry);
  EntryPtr make_room_for(const EntryPtr& entry);
  void send_to_back(ClientId client);

  const std::size_t capacity_;  // Jobs waiting and running.
  std::vector<std::unique_ptr<Engine>> engines_;
  std::stop_source stop_all_;

  mutable std::mutex mutex_;
  std::condition_variable work_arrived_;
  std::condition_variable deadline_moved_;
  std::list<Client> turns_;  // The clients with jobs waiting; the front is next.
  std::unordered_map<ClientId, std::list<Client>::iterator> clients_;
  Deadlines deadlines_;  // Every waiting job.
  Time::time_point spare_wakes_at_ = Time::time_point::max();
  std::unordered_set<const Engine*> used_since_forgetting_;
  std::size_t running_ = 0;
  bool closing_ = false;

  std::vector<std::thread> threads_;
};

}  // namespace outflank
