// The types by which one thread asks another to stop. They work like std::stop_source and its kin,
// which libc++ lacks before version 20. Any thread may call any of their functions.
#pragma once

#include <atomic>
#include <functional>
#include <list>
#include <memory>
#include <mutex>

namespace outflank {

class StopToken {
 public:
  StopToken() = default;  // Never stopped.

  bool stop_requested() const { return state_ && state_->requested; }

 private:
  friend class StopSource;
  friend class StopCallback;

  struct State {
    std::atomic<bool> requested = false;
    std::mutex mutex;  // Held while the callbacks run, so that none is destroyed meanwhile.
    std::list<const std::function<void()>*> callbacks;
  };

  std::shared_ptr<State> state_;
};

// Copies share one state.
class StopSource {
 public:
  StopSource();
  StopSource(const StopSource&) = default;
  StopSource& operator=(const StopSource&) = default;

  void request_stop() const;
  bool stop_requested() const { return token_.stop_requested(); }
  StopToken get_token() const { return token_; }

 private:
  StopToken token_;
};

// Calls a function once when the stop is requested, or at once if it has been. The function runs
// under the token's lock. It may stop other sources, but must not wait for another thread.
class StopCallback {
 public:
  StopCallback(StopToken token, std::function<void()> function);
  ~StopCallback();
  StopCallback(const StopCallback&) = delete;
  StopCallback& operator=(const StopCallback&) = delete;

 private:
  StopToken token_;
  std::function<void()> function_;
};

}  // namespace outflank
