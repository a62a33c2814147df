// Requests and replies as JSON, for JSON lines, HTTP, the C library and the --json of commands.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "book/analysis/query.hpp"
#include "book/games/game_record.hpp"
#include "engine/result.hpp"
#include "engine/rules/error.hpp"

namespace outflank {
class Book;
namespace review {
struct PartialReview;
}
}  // namespace outflank

namespace outflank::json {

inline constexpr std::string_view kNoId = "null";

enum class Action : std::uint8_t { kAnalyse, kPosition, kGame, kReview, kSparring, kStop };

struct Message {
  std::string id{kNoId};         // As JSON text.
  std::optional<Error> error{};  // If it is set, only the id counts.
  Action action = Action::kAnalyse;
  GameRecord record{};  // The game that ends in the position.
  int games = 1;        // In the text that it was read from.
  Query query{};
  int given_moves = 0;  // Of a review.
  bool progress = false;
  bool is_from_flipsight = false;

  const Position& position() const { return record.game.position(); }
};

// A list of requests. Each stays text until its turn, so that a waiting batch takes little memory.
struct Batch {
  struct Item {
    std::string id;
    std::string text;
  };
  std::vector<Item> items;
};

using Input = std::variant<Message, Batch>;

// For what a request leaves out.
struct Defaults {
  Query query{};
  std::shared_ptr<const Book> book{};  // It may name openings that the built-in book does not.
  Action action = Action::kAnalyse;
  bool progress = false;  // Not in a batch, where it would make a flood.
};

// Keys and their values, as a URL gives them.
using Parameters = std::vector<std::pair<std::string, std::string>>;

// Bad input gives a message with an error.
Input read_input(std::string_view text, const Defaults& defaults);
Message read_message(std::string_view text, const Defaults& defaults);  // A list is an error.
Message read_message(const Batch::Item& item, Defaults defaults);
Message read_message(const Parameters& parameters, const Defaults& defaults);

// What only some replies have.
struct Extras {
  bool is_final = true;  // False for a report of progress.
  bool with_board = false;
  bool with_eval = false;  // The score once more, under the name that FlipSight reads.
  std::vector<ClassicTerm> terms{};
};

// Each is one line, without its end.
std::string reply(std::string_view id, const Position& position, const Result& result,
                  const Extras& extras = {});
std::string error_reply(std::string_view id, const Error& error);

struct FinalReply {
  std::string text;
  std::optional<ErrorCode> failure{};
};

// The reply to any message but an analysis or a review, which need an engine. A stop gets an
// error, so whoever can obey one must do so first.
std::optional<FinalReply> reply_without_engine(const Message& message, const Book& book);
std::string analysis_reply(const Message& message, const Result& result, bool is_final = true);
// Until the review is done, it is a report of progress.
std::string review_reply(const Message& message, const review::PartialReview& partial);
FinalReply batch_reply(const std::vector<FinalReply>& replies);

}  // namespace outflank::json
