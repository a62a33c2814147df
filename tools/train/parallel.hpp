// Runs numbered tasks on several threads.
#pragma once

#include <atomic>
#include <future>
#include <stop_token>
#include <vector>

#include "engine/engine.hpp"

namespace outflank::train {

// Calls task(engine, number) for the numbers below `count`, with one engine a thread. An exception
// or a stop ends it after the tasks in hand.
template <class Task>
void for_each_task(int count, int threads, const EngineConfig& config, const std::stop_token& stop,
                   Task task) {
  std::atomic<int> next = 0;
  const auto work = [&] {
    try {
      Engine engine(config);
      for (int number = next++; number < count && !stop.stop_requested(); number = next++) {
        task(engine, number);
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

}  // namespace outflank::train
