// The types by which one thread asks another to stop. Only this file names the standard ones,
// because not every standard library has them.
#pragma once

#include <functional>
#include <stop_token>

namespace outflank {

using StopSource = std::stop_source;
using StopToken = std::stop_token;
using StopCallback = std::stop_callback<std::function<void()>>;

}  // namespace outflank
