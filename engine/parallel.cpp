#include "engine/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <deque>
#include <future>
#include <vector>

#include "engine/machine.hpp"

namespace outflank {
namespace {

void share_numbers(int count, int threads, const StopToken& stop,
                   const std::function<void(int thread, int number)>& task) {
  std::atomic<int> next = 0;
  const auto work = [&](int thread) {
    try {
      for (int number = 0; !stop.stop_requested() && (number = next++) < count;) {
        task(thread, number);
      }
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<void>> others;
  for (int thread = 1; thread < std::min(threads, count); ++thread) {
    others.push_back(std::async(std::launch::async, work, thread));
  }
  work(0);
  for (std::future<void>& other_thread : others) {
    other_thread.get();
  }
}

}  // namespace

void for_each_number(int count, int threads, const StopToken& stop,
                     const std::function<void(int)>& task) {
  share_numbers(count, threads, stop, [&task](int /*thread*/, int number) { task(number); });
}

void for_each_search(int count, const EngineConfig& config, const StopToken& stop,
                     const std::function<void(Engine&, int)>& task) {
  check_tables_fit(config.threads, config.hash_mb);
  EngineConfig single = config;
  single.threads = 1;
  std::deque<Engine> engines;
  while (std::ssize(engines) < std::min(std::max(config.threads, 1), count)) {
    engines.emplace_back(single);
  }
  share_numbers(count, config.threads, stop,
                [&](int thread, int number) { task(engines[thread], number); });
}

}  // namespace outflank
