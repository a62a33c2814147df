#include "protocol/json/responder.hpp"

#include <vector>

#include "book/analysis/review.hpp"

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
  const Defaults defaults{.query = defaults_, .book = analyst_.book(), .progress = true};
  const Input input = read_input(request, defaults);
  if (const auto* message = std::get_if<Message>(&input)) {
    return answer(*message, stop, progress);
  }
  std::vector<FinalReply> replies;
  for (const Batch::Item& item : std::get<Batch>(input).items) {
    replies.push_back({answer(read_message(item, defaults), stop, progress)});
  }
  return batch_reply(replies).text;
}

std::string Responder::answer(const Message& message, const StopToken& stop,
                              const Progress& progress) {
  if (std::optional<FinalReply> reply = reply_without_engine(message, *analyst_.book())) {
    return std::move(reply->text);
  }
  const bool reports = progress && message.progress;
  try {
    const EngineClaim claim(engine_in_use_);
    if (message.action == Action::kAnalyse) {
      const ProgressFn report = [&](const Result& so_far) {
        progress(analysis_reply(message, so_far, false));
      };
      return analysis_reply(
          message, analyst_.answer(engine_, message.query, stop, reports ? report : ProgressFn()));
    }
    review::PartialReview partial(message.record, {message.query, message.given_moves});
    while (!partial.is_done()) {
      if (reports) {
        progress(review_reply(message, partial));
      }
      partial.advance(analyst_, engine_, stop);
    }
    return review_reply(message, partial);
  } catch (const Error& error) {
    return error_reply(message.id, error);
  }
}

}  // namespace outflank::json
