#include "tools/study/api.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <memory>

#include "protocol/json/parse.hpp"
#include "tools/study/call.hpp"

namespace outflank::study {
namespace {

constexpr std::size_t kMaxUploadBytes = std::size_t{256} << 20;

struct Action {
  std::string_view name;
  Json (*run)(Call&);
};

constexpr auto kActions = std::to_array<Action>({
    {"add_line", actions::add_line},
    {"alias", actions::alias},
    {"cards", actions::cards},
    {"comment", actions::comment},
    {"delete", actions::delete_game},
    {"drill", actions::drill},
    {"drop", actions::drop},
    {"endgame", actions::endgame},
    {"events", actions::events},
    {"explore", actions::explore},
    {"export", actions::export_games},
    {"game", actions::game},
    {"games", actions::games},
    {"grade", actions::grade},
    {"import", actions::import_games},
    {"me", actions::me},
    {"mistakes", actions::mistakes},
    {"players", actions::players},
    {"remove_line", actions::remove_line},
    {"repertoire", actions::repertoire},
    {"review", actions::review_games},
    {"status", actions::status},
    {"thrown", actions::thrown},
});

Json run_action(Call& call) {
  const nlohmann::json name = call.keys().value("action", nlohmann::json());
  std::vector<std::string_view> names;
  for (const Action& action : kActions) {
    if (name.is_string() && name.get<std::string>() == action.name) {
      return action.run(call);
    }
    names.push_back(action.name);
  }
  json::refuse("action", name, fmt::format("one of {}", fmt::join(names, " ")));
}

// The server has refused other sites by their headers. This is a second guard: no page can post
// JSON to another origin without its consent, which is never given.
void require_json_post(const http::HttpRequest& request) {
  if (request.method != "POST") {
    throw Error(ErrorCode::kBadMethod, request.path + " takes only POST");
  }
  if (!request.content_type.starts_with("application/json")) {
    throw Error(ErrorCode::kForbidden, request.path + " needs 'Content-Type: application/json'");
  }
}

void answer(const Workshop& workshop, const http::HttpRequest& request, http::Channel& channel) {
  std::optional<Call> call;
  const auto fail = [&](const Error& error) {
    call ? call->fail(error) : channel.send(http::error_response(error));
  };
  try {
    require_json_post(request);
    call.emplace(workshop, request, channel);
    call->finish(run_action(*call));
  } catch (const Error& error) {
    fail(error);
  } catch (const std::exception& error) {
    fail(Error(ErrorCode::kInternal, error.what()));
  }
}

}  // namespace

http::Site::Api database_api(const std::filesystem::path& file, const SearchOptions& search) {
  // Each call has a connection of its own. This one stays open, so that none of those is the last
  // to close, which would have to fold the log into the file.
  const auto kept_open = std::make_shared<database::Database>(file, database::IfMissing::kCreate);
  kept_open->last_game_id();
  const std::shared_ptr<const Workshop> workshop(
      new Workshop{file, Analyst(search.book_options()), search.engine_config(), search.query()});
  return {
      .path = "/v1/study",
      .max_body_bytes = kMaxUploadBytes,
      .handle = [kept_open, workshop](const http::HttpRequest& request, http::Channel& channel) {
        answer(*workshop, request, channel);
      }};
}

}  // namespace outflank::study
