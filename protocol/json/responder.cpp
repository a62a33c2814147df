#include "protocol/json/responder.hpp"

#include "protocol/json/codec.hpp"
#include "protocol/json/limits.hpp"

namespace outflank::json {
namespace {

// Has the engine for as long as it lives, unless another caller had it first.
class EngineClaim {
 public:
  explicit EngineClaim(std::atomic<bool>& in_use) : in_use_(in_use) {
    if (in_use_.exchange(true)) {
      throw Error(ErrorCode::kBusy, "this engine is searching for another call");
    }
  }
  ~EngineClaim() { in_use_ = false; }
  EngineClaim(const EngineClaim&) = delete;
  EngineClaim& operator=(const EngineClaim&) = delete;

 private:
  std::atomic<bool>& in_use_;
};

}  // namespace

Responder::Responder(const SearchOptions& options) : Responder(options, options.engine_config()) {}

Responder::Responder(const SearchOptions& options, const EngineConfig& engine)
    : defaults_(options.query()), analyst_(options.book_options()), engine_(engine) {}

std::string Responder::respond(std::string_view request, const StopToken& stop,
                               const Progress& progress) {
  const Message message = read_message(request, defaults_);
  if (message.error) {
    return error_reply(message.id, *message.error);
  }
  if (message.action == Action::kStop) {
    return error_reply(message.id, {ErrorCode::kBadRequest, "a stop is a call of its own here"});
  }
  ProgressFn report;
  if (progress) {
    report = [&](const Result& so_far) {
      progress(reply(message.id, message.position, so_far, {.is_final = false}));
    };
  }
  try {
    const EngineClaim claim(engine_in_use_);
    return reply(message.id, message.position,
                 analyst_.answer(engine_, message.query, stop, report));
  } catch (const Error& error) {
    return error_reply(message.id, error);
  }
}

}  // namespace outflank::json
