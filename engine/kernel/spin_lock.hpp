// Waiting for another thread, at first by spinning. Most waits of a search last a few microseconds,
// which is less than the system takes to wake a thread.
#pragma once

#include <atomic>
#include <chrono>
#include <thread>

namespace outflank::kernel {

// Each wait() is short. A long run of them gives way to busy threads, first by yields and then by
// naps.
class Backoff {
 public:
  void wait() {
    if (rounds_ == kSpins + kYields) {
      std::this_thread::sleep_for(std::chrono::microseconds(50));
    } else if (++rounds_ > kSpins) {
      std::this_thread::yield();
    } else {
      pause();
    }
  }
  void reset() { rounds_ = 0; }

 private:
  static constexpr int kSpins = 500;
  static constexpr int kYields = 1000;

  // Leaves the core to its other thread, if it has one.
  static void pause() {
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    asm volatile("yield");
#endif
  }

  int rounds_ = 0;
};

class SpinLock {
 public:
  void lock() {
    Backoff backoff;
    while (is_held_.exchange(true, std::memory_order_acquire)) {
      while (is_held_.load(std::memory_order_relaxed)) {
        backoff.wait();
      }
    }
  }
  void unlock() { is_held_.store(false, std::memory_order_release); }

 private:
  std::atomic<bool> is_held_ = false;
};

}  // namespace outflank::kernel
