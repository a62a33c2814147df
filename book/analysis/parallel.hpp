// Runs numbered tasks on several threads.
#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <vector>

#include "engine/engine.hpp"
#include "engine/machine.hpp"
#include "engine/rules/stop.hpp"

namespace outflank::train {

// Each thread calls make_task() once, and then that task with numbers below `count`. An exception
// or a stop ends it after the tasks in hand.
template <class MakeTask>
void share_numbers(int count, int threads, const StopToken& stop, MakeTask make_task) {
  std::atomic<int> next = 0;
  const auto work = [&] {
    try {
      auto task = make_task();
      for (int number = next++; number < count && !stop.stop_requested(); number = next++) {
        task(number);
      }
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<void>> workers(threads);
  for (std::future<void>& worker : workers) {
    worker = std::async(std::launch::async, work);
  }
  for (std::future<void>& worker : workers) {
    worker.get();
  }
}

// Calls task(number).
template <class Task>
void for_each_number(int count, int threads, const StopToken& stop, Task task) {
  share_numbers(count, threads, stop, [&task] { return std::ref(task); });
}

// Calls task(engine, number), with one engine a thread.
template <class Task>
void for_each_task(int count, int threads, const EngineConfig& config, const StopToken& stop,
                   Task task) {
  check_tables_fit(threads, config.hash_mb);
  share_numbers(count, threads, stop, [&] {
    return
        [&task, engine = std::make_unique<Engine>(config)](int number) { task(*engine, number); };
  });
}

}  // namespace outflank::train
