#include "protocol/net/http/routes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "book/io/text.hpp"
#include "protocol/net/http/site.hpp"

namespace outflank::http {
namespace {

struct ActionPath {
  std::string_view path;
  json::Action action;  // Of a request that names none.
};

constexpr std::array<ActionPath, 5> kActionPaths{{
    {"/v1/analyse", json::Action::kAnalyse},
    {"/v1/position", json::Action::kPosition},
    {"/v1/game", json::Action::kGame},
    {"/v1/review", json::Action::kReview},
    {"/v1/sparring", json::Action::kSparring},
}};

// When a stream ends, an EventSource connects again unless its page has closed it. It then sends
// the last id that it saw, so this one tells that it has had its answer.
constexpr std::string_view kFinalEventId = "final";

std::string url_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    unsigned char byte = 0;
    if (text[i] == '%' && i + 2 < text.size() &&
        std::from_chars(text.data() + i + 1, text.data() + i + 3, byte, 16).ptr ==
            text.data() + i + 3) {
      decoded += static_cast<char>(byte);
      i += 2;
    } else {
      decoded += text[i] == '+' ? ' ' : text[i];
    }
  }
  return decoded;
}

json::Parameters parameters_of(std::string_view query) {
  json::Parameters parameters;
  while (!query.empty()) {
    if (std::string_view pair = take_field(query, '&'); !pair.empty()) {
      const std::string_view key = take_field(pair, '=');
      parameters.emplace_back(url_decoded(key), url_decoded(pair));
    }
  }
  return parameters;
}

Response json_response(const json::FinalReply& reply) {
  const auto with_status = [&](unsigned status, Headers headers = {}) {
    return Response{.status = status, .body = reply.text + '\n', .headers = std::move(headers)};
  };
  if (!reply.failure) {
    return with_status(200);
  }
  switch (*reply.failure) {
    case ErrorCode::kUnauthorized:
      return with_status(401, {{"WWW-Authenticate", "Bearer"}});
    case ErrorCode::kForbidden:
      return with_status(403);
    case ErrorCode::kNotFound:
      return with_status(404);
    case ErrorCode::kBadMethod:
      return with_status(405);
    case ErrorCode::kTooLarge:
      return with_status(413);
    case ErrorCode::kInternal:
      return with_status(500);
    case ErrorCode::kBusy:
      return with_status(503, {{"Retry-After", "1"}});
    default:
      return with_status(400);
  }
}

// A failure before the first event is an ordinary response, with its status.
json::Exchange::Listener event_listener(const Respond& respond, bool marks_the_end) {
  const auto has_begun = std::make_shared<bool>(false);
  return {.done =
              [=](const json::FinalReply& reply) {
                Response last = event(reply.text, false);
                last.body.insert(0, marks_the_end ? fmt::format("id: {}\n", kFinalEventId) : "");
                respond(reply.failure && !*has_begun ? json_response(reply) : last);
              },
          .progress =
              [=](const std::string& reply) {
                *has_begun = true;
                respond(event(reply, true));
              }};
}

json::Input read_request(const HttpRequest& request, const json::Defaults& defaults) {
  if (request.method != "POST") {
    return json::read_message(parameters_of(request.query), defaults);
  }
  if (request.query.empty()) {
    return json::read_input(request.body, defaults);
  }
  return json::Message{
      .id = json::read_message(request.body, defaults).id,
      .error = Error(ErrorCode::kBadRequest, "a POST takes its keys in the body, not in the URL")};
}

std::unique_ptr<json::Exchange> act(const Client& client, json::Action action,
                                    const HttpRequest& request, const Respond& respond) {
  const bool streams = request.wants_events && request.method != "HEAD";
  if (streams && request.last_event_id == kFinalEventId) {
    respond({.status = 204});  // This status closes an EventSource for good.
    return nullptr;
  }
  json::Defaults defaults = json::defaults_of(client.service);
  defaults.action = action;
  defaults.progress = streams;
  json::Exchange::Listener listener{
      [respond](const json::FinalReply& reply) { respond(json_response(reply)); }};
  if (streams) {
    listener = event_listener(respond, request.method == "GET");
  }
  json::Input input = read_request(request, defaults);
  return json::Exchange::begin(client.service, client.id, std::move(input), std::move(defaults),
                               std::move(listener));
}

Response health_page(Service& /*service*/) {
  return {.body = "{\"status\":\"ok\"}\n"};
}

Response metrics_page(Service& service) {
  Response response{.content_type = "text/plain; version=0.0.4; charset=utf-8"};
  const auto add = [&response](std::string_view name, auto value, std::string_view help) {
    response.body +=
        fmt::format("# HELP outflank_{0} {1}\n# TYPE outflank_{0} {2}\noutflank_{0} {3}\n", name,
                    help, name.ends_with("_total") ? "counter" : "gauge", value);
  };
  const Metrics& metrics = service.metrics();
  const SearchPool::Load load = service.pool().load();
  add("engines", service.config().pool.engines, "Engines in the pool.");
  add("searches_running", load.running, "Searches that have an engine.");
  add("searches_queued", load.waiting, "Searches that wait for an engine.");
  add("connections", metrics.connections, "Open connections.");
  add("connections_accepted_total", metrics.connections_accepted, "Connections taken.");
  add("connections_refused_total", metrics.connections_refused, "Connections over the limit.");
  add("answers_total", metrics.answers, "Answers by the book or a search, and turns of reviews.");
  add("busy_total", metrics.busy, "Requests refused because the queue was full.");
  add("nodes_total", metrics.nodes, "Positions searched.");
  add("search_seconds_total", metrics.search_seconds, "Time spent in searches.");
  return response;
}

Response openapi_page(Service& /*service*/) {
  return {.body = openapi_document()};
}

struct Page {
  std::string_view path;
  Response (*make)(Service&);
};

constexpr std::array<Page, 3> kPages{{
    {kHealthPath, health_page},
    {"/metrics", metrics_page},
    {"/openapi.json", openapi_page},
}};

}  // namespace

HttpRequest request_for(std::string method, std::string_view target, std::string_view host) {
  const std::size_t mark = std::min(target.find('?'), target.size());
  std::string_view path = target.substr(0, mark);
  for (const std::string_view scheme : {"http://", "https://"}) {
    if (lower_case(path.substr(0, scheme.size())) == scheme) {
      path.remove_prefix(scheme.size());
      host = path.substr(0, path.find('/'));
      path = path.size() > host.size() ? path.substr(host.size()) : method == "OPTIONS" ? "*" : "/";
    }
  }
  return {.method = std::move(method),
          .host = std::string(host),
          .path = std::string(path),
          .query = std::string(target.substr(std::min(mark + 1, target.size())))};
}

std::unique_ptr<json::Exchange> route(const Client& client, const HttpRequest& request,
                                      const Respond& respond) {
  const auto* action = std::ranges::find(kActionPaths, request.path, &ActionPath::path);
  const bool is_action = action != kActionPaths.end();
  const auto* page = std::ranges::find(kPages, request.path, &Page::path);
  const Site* site = client.service.config().site.get();
  const bool is_file = site != nullptr && site->has_file(request.path);
  const bool is_read = request.method == "GET" || request.method == "HEAD";
  if (is_action && (is_read || request.method == "POST")) {
    return act(client, action->action, request, respond);
  }
  const bool is_about_server = request.path == "*" && request.method == "OPTIONS";
  const Headers allow{
      {"Allow", is_action || is_about_server ? "GET, HEAD, POST, OPTIONS" : "GET, HEAD, OPTIONS"}};
  if (!is_action && !is_about_server && page == kPages.end() && !is_file) {
    respond(error_response(Error(ErrorCode::kNotFound,
                                 "there is no " + excerpt(request.path) + "; see /openapi.json")));
  } else if (is_read) {
    respond(is_file ? site->file(request.path) : page->make(client.service));
  } else if (request.method == "OPTIONS") {
    respond({.status = 204, .headers = allow});
  } else {
    Response response = error_response(
        Error(ErrorCode::kBadMethod, request.path + " does not take " + excerpt(request.method)));
    response.headers = allow;
    respond(response);
  }
  return nullptr;
}

Response event(const std::string& reply, bool goes_on) {
  return {.body = "data: " + reply + "\n\n",
          .content_type = kEventStream,
          // The second tells nginx to pass each event on at once.
          .headers = {{"Cache-Control", "no-store"}, {"X-Accel-Buffering", "no"}},
          .goes_on = goes_on};
}

Response error_response(const Error& error) {
  return json_response({json::error_reply(json::kNoId, error), error.code()});
}

}  // namespace outflank::http
