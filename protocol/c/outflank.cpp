// The C library: a Responder behind a boundary that no exception crosses.
#define OUTFLANK_BUILDING_LIBRARY
#include "protocol/c/outflank.h"

#include <algorithm>
#include <mutex>
#include <new>
#include <string>
#include <string_view>
#include <utility>

#include "book/io/text.hpp"
#include "protocol/json/codec.hpp"
#include "protocol/json/config.hpp"
#include "protocol/json/responder.hpp"
#include "protocol/json/version.hpp"

struct outflank_engine {  // NOLINT(readability-identifier-naming)
 public:
  explicit outflank_engine(const outflank::SearchOptions& options) : responder_(options) {}

  std::string respond(std::string_view request,
                      const outflank::json::Responder::Progress& progress) {
    return responder_.respond(request, stop_token(), progress);
  }

  // Later requests get a new source, so that this stop cannot reach them.
  void stop() {
    const std::lock_guard lock(mutex_);
    std::exchange(stop_, outflank::StopSource()).request_stop();
  }

 private:
  outflank::StopToken stop_token() {
    const std::lock_guard lock(mutex_);
    return stop_.get_token();
  }

  outflank::json::Responder responder_;
  std::mutex mutex_;  // For stop_.
  outflank::StopSource stop_;
};

namespace outflank {
namespace {

char* copy_for_caller(std::string_view text) {
  char* copy = new char[text.size() + 1]();
  std::ranges::copy(text, copy);
  return copy;
}

// Only within a catch block. Null if there is no memory even for the message.
char* describe_failure(std::string (*describe)(const Error&)) noexcept {
  try {
    try {
      throw;
    } catch (const Error& error) {
      return copy_for_caller(describe(error));
    } catch (const std::bad_alloc&) {
      return copy_for_caller(describe({ErrorCode::kOutOfMemory, "out of memory"}));
    } catch (const std::exception& error) {
      return copy_for_caller(describe({ErrorCode::kInternal, error.what()}));
    }
  } catch (...) {
    return nullptr;
  }
}

}  // namespace
}  // namespace outflank

outflank_engine* outflank_open(const char* options_json, char** error) {
  if (error != nullptr) {
    *error = nullptr;
  }
  try {
    const bool has_options = options_json != nullptr && !outflank::trim(options_json).empty();
    return new outflank_engine(
        outflank::json::read_search_options(has_options ? options_json : "{}"));
  } catch (...) {
    if (error != nullptr) {
      *error = outflank::describe_failure(
          [](const outflank::Error& failure) { return outflank::printable(failure.what()); });
    }
    return nullptr;
  }
}

char* outflank_request(outflank_engine* engine, const char* request_json,
                       outflank_progress progress, void* context) {
  try {
    if (engine == nullptr || request_json == nullptr) {
      throw outflank::Error(outflank::ErrorCode::kBadRequest, "the engine or the request is NULL");
    }
    outflank::json::Responder::Progress report;
    if (progress != nullptr) {
      report = [=](const std::string& reply) { progress(reply.c_str(), context); };
    }
    return outflank::copy_for_caller(engine->respond(request_json, report));
  } catch (...) {
    return outflank::describe_failure([](const outflank::Error& failure) {
      return outflank::json::error_reply(outflank::json::kNoId, failure);
    });
  }
}

void outflank_stop(outflank_engine* engine) {
  try {
    if (engine != nullptr) {
      engine->stop();
    }
  } catch (const std::bad_alloc&) {
    // Nothing has changed, and the request runs to its limit.
  }
}

void outflank_close(outflank_engine* engine) {
  delete engine;
}

void outflank_free(char* text) {  // NOLINT(readability-non-const-parameter)
  delete[] text;
}

const char* outflank_version() {
  return outflank::version().data();
}
