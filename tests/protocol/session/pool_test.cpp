#include "protocol/session/pool.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <deque>
#include <future>
#include <optional>
#include <random>
#include <span>
#include <string>

namespace outflank {
namespace {

// A pool of jobs named by letters. Each notes its name when it starts, in upper case if it has
// been stopped by then, or '!' and its name when it is refused.
class LetterPool {
 public:
  LetterPool(int engines, std::size_t queue)
      : pool({.engine = {.hash_mb = 1}, .engines = engines, .queue = queue}) {}

  SearchPool::Ticket add(SearchPool::ClientId client, char name,
                         SearchPool::Time::time_point due = SearchPool::Time::time_point::max()) {
    return pool.submit(client,
                       {.run =
                            [this, name](Engine&, const StopToken& stop) {
                              const int upper = name - 'a' + 'A';
                              note({stop.stop_requested() ? static_cast<char>(upper) : name});
                            },
                        .refuse =
                            [this, name] {
                              note({'!', name});
                            },
                        .start_by = due});
  }

  // Returns once the job, named '#', has an engine. It keeps it until it is stopped.
  SearchPool::Ticket occupy(SearchPool::ClientId client, SearchPool::Time::time_point due =
                                                             SearchPool::Time::time_point::max()) {
    const std::size_t before = notes(0).size();
    SearchPool::Ticket ticket = pool.submit(
        client, {.run =
                     [this](Engine&, const StopToken& stop) {
                       note("#");
                       std::promise<void> stopped;
                       const StopCallback on_stop(stop, [&stopped] { stopped.set_value(); });
                       stopped.get_future().wait();
                     },
                 .start_by = due});
    notes(before + 1);
    return ticket;
  }

  std::string notes(std::size_t at_least) {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, std::chrono::minutes(1), [&] { return notes_.size() >= at_least; });
    return notes_;
  }

 private:
  void note(const std::string& text) {
    const std::lock_guard lock(mutex_);
    notes_ += text;
    changed_.notify_all();
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::string notes_;

 public:
  SearchPool pool;  // Last, because its threads use the rest.
};

TEST_CASE("the pool serves its clients in turn") {
  LetterPool letters(1, 10);
  auto holder = letters.occupy(1);
  const std::array tickets{letters.add(1, 'a'), letters.add(1, 'b'), letters.add(1, 'c'),
                           letters.add(2, 'p'), letters.add(2, 'q'), letters.add(3, 'x')};
  CHECK(letters.pool.load().running == 1);
  CHECK(letters.pool.load().waiting == 6);
  holder.stop();
  CHECK(letters.notes(7) == "#pxaqbc");
}

TEST_CASE("a full pool refuses whoever has the most waiting") {
  LetterPool letters(1, 2);
  auto holder = letters.occupy(1);
  const std::array tickets{letters.add(1, 'a'), letters.add(1, 'b'), letters.add(1, 'c'),
                           letters.add(2, 'p'), letters.add(3, 'x')};
  CHECK(letters.notes(7) == "#!c!b!x");
  holder.stop();
  CHECK(letters.notes(9) == "#!c!b!xpa");
}

TEST_CASE("dropping a ticket cancels a waiting job and stops a running one") {
  LetterPool letters(1, 2);
  std::optional holder(letters.occupy(1));
  static_cast<void>(letters.add(2, 'a'));
  const auto kept = letters.add(2, 'b');
  CHECK(letters.pool.load().waiting == 1);
  holder.reset();
  CHECK(letters.notes(2) == "#b");
}

TEST_CASE("a job that is stopped or overdue does not wait for an engine") {
  LetterPool letters(2, 3);
  const std::array holders{letters.occupy(1), letters.occupy(1)};
  auto stopped = letters.add(2, 'a');
  const auto patient = letters.add(2, 'b', SearchPool::Time::now() + std::chrono::hours(1));
  const auto hurried = letters.add(2, 'c', SearchPool::Time::now() + std::chrono::milliseconds(5));
  CHECK(letters.notes(3) == "##c");
  stopped.stop();
  CHECK(letters.notes(4) == "##cA");
  letters.pool.stop_all();
  CHECK(letters.notes(5) == "##cAB");
}

TEST_CASE("a client with several engines gives one up, and its job starts again") {
  LetterPool letters(2, 3);
  const std::array holders{letters.occupy(1), letters.occupy(1)};
  const std::array tickets{letters.add(1, 'a'), letters.add(2, 'p')};
  CHECK(letters.notes(4) == "##p#");
}

TEST_CASE("overdue jobs take turns by client") {
  LetterPool letters(1, 10);
  const auto holder = letters.occupy(1);
  const auto due = SearchPool::Time::now();
  auto on_spare = letters.occupy(2, due);
  const std::array tickets{letters.add(3, 'a', due), letters.add(3, 'b', due),
                           letters.add(3, 'c', due), letters.add(4, 'p', due)};
  on_spare.stop();
  CHECK(letters.notes(6) == "##apbc");
}

TEST_CASE("every job of many threads ends exactly once") {
  constexpr int kClients = 4;
  constexpr int kJobsEach = 500;
  std::vector<std::atomic<int>> endings(std::size_t{kClients} * kJobsEach);
  SearchPool pool({.engine = {.hash_mb = 1}, .engines = 3, .queue = 8});
  const auto keep_asking = [&](int client) {
    std::mt19937_64 random(client);
    std::deque<SearchPool::Ticket> tickets;
    const auto own = std::span(endings).subspan(std::size_t{kJobsEach} * client, kJobsEach);
    for (std::atomic<int>& ending : own) {
      const auto end = [&ending] {
        ++ending;
        ending.notify_all();
      };
      const auto run = [end](Engine& engine, const StopToken& stop) {
        engine.search({.limits = {.depth = 2}}, stop);
        end();
      };
      const auto due = SearchPool::Time::now() + std::chrono::microseconds(random() % 1000);
      tickets.push_back(pool.submit(client, {.run = run, .refuse = end, .start_by = due}));
      tickets[random() % tickets.size()].stop();
    }
    for (const std::atomic<int>& ending : own) {
      ending.wait(0);
    }
  };
  std::vector<std::future<void>> clients(kClients);
  for (int client = 0; client < kClients; ++client) {
    clients[client] = std::async(std::launch::async, keep_asking, client);
  }
  clients.clear();
  CHECK(std::ranges::all_of(endings, [](const std::atomic<int>& ending) { return ending == 1; }));
}

}  // namespace
}  // namespace outflank
