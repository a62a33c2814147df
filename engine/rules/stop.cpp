#include "engine/rules/stop.hpp"

#include <utility>

namespace outflank {

StopSource::StopSource() {
  token_.state_ = std::make_shared<StopToken::State>();
}

void StopSource::request_stop() const {
  // A copy, since whoever sees the stop may destroy this source.
  const std::shared_ptr<StopToken::State> state = token_.state_;
  if (state->requested.exchange(true)) {
    return;
  }
  const std::scoped_lock lock(state->mutex);
  for (const std::function<void()>* callback : state->callbacks) {
    (*callback)();
  }
}

StopCallback::StopCallback(StopToken token, std::function<void()> function)
    : token_(std::move(token)), function_(std::move(function)) {
  if (!token_.state_) {
    return;
  }
  const std::scoped_lock lock(token_.state_->mutex);
  if (token_.stop_requested()) {
    function_();
  } else {
    token_.state_->callbacks.push_back(&function_);
  }
}

StopCallback::~StopCallback() {
  if (token_.state_) {
    const std::scoped_lock lock(token_.state_->mutex);
    token_.state_->callbacks.remove(&function_);
  }
}

}  // namespace outflank
