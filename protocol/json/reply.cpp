// Writes a reply.
#include "book/analysis/result_text.hpp"
#include "book/io/json.hpp"
#include "book/io/text.hpp"
#include "engine/rules/notation.hpp"
#include "protocol/json/codec.hpp"
#include "protocol/json/review.hpp"
#include "protocol/json/rules.hpp"
#include "protocol/json/sparring.hpp"

namespace outflank {

// The JSON library finds these by their name.
void to_json(Json& object, const Line& line) {
  object["move"] = line.move() ? Json(move_name(*line.move())) : Json();
  object["score"] = json_number(rounded_score(line));
  object["kind"] = kind_name(line.kind);
  object["depth"] = line.depth;
  object["pv"] = move_names(line.pv);
  if (line.confidence) {
    object["confidence"] = *line.confidence;
  }
}

void to_json(Json& object, const ClassicTerm& term) {
  object = {{"name", term.name},
            {"player", term.player},
            {"opponent", term.opponent},
            {"weight", json_number(term.weight)},
            {"score", json_number(term.score())}};
}

namespace json {
namespace {

// The id is JSON text already, so it goes in front as it is.
std::string with_id(std::string_view id, const Json& object) {
  return json_line(object).insert(1, "\"id\":" + std::string(id) + ",");
}

}  // namespace

std::string reply(std::string_view id, const Position& position, const Result& result,
                  const Extras& extras) {
  Json object = Json::object();
  // The object is a vector, which would copy every member each time that it grew.
  constexpr std::size_t kMostMembers = 18;
  object.get_ref<Json::object_t&>().reserve(kMostMembers);
  object["side"] = lower_case(color_name(position.side));
  to_json(object, result.best());
  object["nodes"] = result.nodes;
  object["leaves"] = result.leaves;
  object["seconds"] = json_number(result.seconds, 6);
  object["stopped"] = result.stopped;
  if (result.lower_bound > -kMaxDiscs || result.upper_bound < kMaxDiscs) {
    object["bounds"] = {result.lower_bound, result.upper_bound};
  }
  object["lines"] = result.lines;
  if (extras.with_eval) {
    object["eval"] = json_number(rounded_score(result.best()));
  }
  if (extras.with_board) {
    object["board"] = board_text(position);
  }
  if (!extras.terms.empty()) {
    object["terms"] = extras.terms;
  }
  if (!extras.is_final) {
    object["final"] = false;
  }
  return with_id(id, object);
}

std::string error_reply(std::string_view id, const Error& error) {
  return with_id(id, {{"error", {{"code", code_name(error.code())}, {"message", error.what()}}}});
}

std::optional<FinalReply> reply_without_engine(const Message& message, const Book& book) {
  const auto failure = [&message](const Error& error) {
    return FinalReply{error_reply(message.id, error), error.code()};
  };
  if (message.error) {
    return failure(*message.error);
  }
  switch (message.action) {
    case Action::kStop:
      return failure({ErrorCode::kBadRequest,
                      "a stop must be a JSON line of its own; over HTTP, close the connection"});
    case Action::kPosition:
      return FinalReply{with_id(message.id, position_object(message.record.game, book))};
    case Action::kGame:
      return FinalReply{with_id(message.id, game_object(message.record, message.games, book))};
    case Action::kSparring:
      return FinalReply{with_id(message.id, sparring_object(message.query.seed))};
    default:
      return std::nullopt;
  }
}

std::string analysis_reply(const Message& message, const Result& result, bool is_final) {
  return reply(message.id, message.position(), result,
               {.is_final = is_final, .with_eval = message.is_from_flipsight});
}

std::string review_reply(const Message& message, const review::PartialReview& partial) {
  if (!partial.is_done()) {
    return with_id(message.id, review::progress_object(partial));
  }
  Json object = partial.review;
  if (partial.was_hurried) {
    object["stopped"] = true;
  }
  return with_id(message.id, object);
}

FinalReply batch_reply(const std::vector<FinalReply>& replies) {
  std::string text = "[";
  for (const FinalReply& reply : replies) {
    text += (text.size() > 1 ? "," : "") + reply.text;
  }
  return {text + ']'};
}

}  // namespace json
}  // namespace outflank
