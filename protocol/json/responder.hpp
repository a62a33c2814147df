// An engine that answers JSON requests on its caller's thread, for programs that embed it.
#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <string_view>

#include "book/analysis/analyst.hpp"
#include "protocol/json/codec.hpp"
#include "protocol/json/search_options.hpp"

namespace outflank::json {

// With one search thread it starts no thread of its own. Any thread may call it, but it searches
// for one caller at a time, and tells any other that it is busy.
class Responder {
 public:
  // Takes a reply that is marked "final": false, on the thread that called respond(). It must not
  // throw, because the search's other threads would go on.
  using Progress = std::function<void(const std::string&)>;

  // These throw Error. The second is for a caller that brings its own weights.
  explicit Responder(const SearchOptions& options);
  Responder(const SearchOptions& options, const EngineConfig& engine);

  // Blocks, and returns the final reply without a line end. A bad request gets an error reply.
  // If there is a `progress`, a request gets reports unless it says "progress": false.
  // After a stop, which any thread may request, the reply is the best so far.
  std::string respond(std::string_view request, const StopToken& stop = {},
                      const Progress& progress = {});

 private:
  std::string answer(const Message& message, const StopToken& stop, const Progress& progress);

  const Query defaults_;
  const Analyst analyst_;
  Engine engine_;
  std::atomic<bool> engine_in_use_ = false;
};

}  // namespace outflank::json
