// Spreads numbered tasks over threads, for work that is many small searches and not one large one.
#pragma once

#include <functional>

#include "engine/engine.hpp"
#include "engine/rules/stop.hpp"

namespace outflank {

// Calls `task` with each number below `count`, on up to `threads` threads, of which the caller's is
// one. Numbers are handed out in order. After a stop or an exception no further number is handed
// out; the tasks that have begun run to their end, and then the exception is thrown again.
void for_each_number(int count, int threads, const StopToken& stop,
                     const std::function<void(int number)>& task);

// The same, for tasks that search. Each of the `config.threads` threads gets an engine of its own,
// with a table of `config.hash_mb`. Throws Error, before any task, if the engines cannot be had.
void for_each_search(int count, const EngineConfig& config, const StopToken& stop,
                     const std::function<void(Engine& engine, int number)>& task);

}  // namespace outflank
