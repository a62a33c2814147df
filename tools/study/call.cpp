#include "tools/study/call.hpp"

#include <utility>

#include "book/database/dates.hpp"
#include "book/database/notebook.hpp"
#include "book/games/board_text.hpp"
#include "book/games/move_list.hpp"
#include "book/io/text.hpp"
#include "protocol/json/codec.hpp"
#include "protocol/json/parse.hpp"

namespace outflank::study {
namespace {

constexpr std::size_t kMaxKeysBytes = std::size_t{4} << 20;
constexpr std::string_view kFileType = "text/plain; charset=utf-8";

// Only a request with files is more than its JSON, and then that JSON is the first line.
nlohmann::json read_keys(std::string_view body, std::string_view& attachment) {
  if (std::string_view rest = body; body.find('\n') <= kMaxKeysBytes) {
    if (const std::string_view first = take_field(rest, '\n'); nlohmann::json::accept(first)) {
      body = first;
      attachment = rest;
    }
  }
  if (body.size() > kMaxKeysBytes) {
    throw Error(ErrorCode::kTooLarge, "the JSON is longer than 4 MiB; send games as files");
  }
  nlohmann::json keys = json::parse_object(body);
  for (const auto& [key, value] : keys.items()) {
    if (value.is_string() && value.get_ref<const std::string&>().empty() &&
        key != "moves") {  // As a form gives a field that was left empty.
      value = nullptr;
    }
  }
  return keys;
}

}  // namespace

std::vector<Setting> filter_settings(database::Filter& filter) {
  const auto year = [](std::string name, std::optional<int>& target, std::string help) {
    return Setting{.name = std::move(name),
                   .target = &target,
                   .help = std::move(help),
                   .low = 0,
                   .high = database::kLastYear,
                   .value_name = "YEAR"};
  };
  return {{.name = "player",
           .target = &filter.player,
           .help = "Only the games of this player",
           .value_name = "NAME"},
          {.name = "colour",
           .target = &filter.colour,
           .help = "Only those with this colour",
           .choices = {"black", "white"}},
          {.name = "opponent",
           .target = &filter.opponent,
           .help = "Only those against this player",
           .value_name = "NAME"},
          year("since", filter.since, "Only games of this year or later"),
          year("until", filter.until, "Only games of this year or earlier"),
          {.name = "event",
           .target = &filter.event,
           .help = "Only events whose name holds this text",
           .value_name = "TEXT"}};
}

Call::Call(const Workshop& workshop, const http::HttpRequest& request, http::Channel& channel)
    : workshop_(workshop),
      channel_(channel),
      wants_events_(request.wants_events),
      keys_(read_keys(request.body, attachment_)),
      games_(workshop.file, database::IfMissing::kRefuse) {}

void Call::read(std::vector<Setting> settings, std::vector<std::string_view> other_keys) {
  other_keys.emplace_back("action");
  json::store_members(keys_, settings, other_keys);
}

void Call::read_selection(std::vector<Setting> settings, std::vector<std::string_view> other_keys) {
  std::ranges::copy(filter_settings(filter_), std::back_inserter(settings));
  settings.insert(settings.end(), {{"board", &board_}, {"moves", &moves_}});
  read(std::move(settings), std::move(other_keys));
}

database::Filter Call::own_filter() {
  database::Filter filter = filter_;
  if (filter.player.empty()) {
    filter.player = own_name(games_);
  }
  if (filter.player.empty()) {
    throw Error(ErrorCode::kBadRequest, "say who you are first, or name a player");
  }
  return filter;
}

Game Call::line() const {
  return parse_move_list(moves_.value_or(""), board_ ? parse_board(*board_) : Position{});
}

std::optional<Position> Call::position_if_given() const {
  return board_ || moves_ ? std::optional(line().position()) : std::nullopt;
}

bool Call::is_time_to_report() const {
  constexpr std::chrono::milliseconds kBetweenReports{100};
  return wants_events_ && Clock::now() - last_report_ > kBetweenReports;
}

void Call::report(Json progress) {
  if (wants_events_) {
    progress["final"] = false;
    channel_.send(http::event(json_line(progress), true));
    sent_ = Sent::kEvents;
    last_report_ = Clock::now();
  }
}

void Call::send_file_part(std::string text) {
  channel_.send({.body = std::move(text), .content_type = kFileType, .goes_on = true});
  sent_ = Sent::kFile;
}

void Call::finish(const Json& reply) {
  if (reply.is_null()) {
    channel_.send({.body = "\n", .content_type = kFileType});
  } else if (wants_events_) {
    channel_.send(http::event(json_line(reply), false));
  } else {
    channel_.send({.body = json_line(reply) + '\n'});
  }
}

void Call::fail(const Error& error) {
  http::Response response = sent_ == Sent::kEvents
                                ? http::event(json::error_reply(json::kNoId, error), false)
                                : http::error_response(error);
  response.breaks_off = sent_ == Sent::kFile;
  channel_.send(std::move(response));
}

database::GameSet selected_games(database::Explorer& explorer, const Call& call) {
  const std::optional<Position> position = call.position_if_given();
  return position ? explorer.games_through(*position) : explorer.games();
}

}  // namespace outflank::study
