// What each HTTP request means, apart from how it travels.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "protocol/session/exchange.hpp"
#include "protocol/session/session.hpp"

namespace outflank::http {

inline constexpr std::string_view kHealthPath = "/healthz";
inline constexpr std::string_view kEventStream = "text/event-stream";

struct HttpRequest {
  std::string method{};
  std::string host{};  // With any port. Empty if the request names none.
  std::string path{};
  std::string query{};  // After the question mark, still encoded.
  std::string body{};
  std::string content_type{};
  std::string origin{};
  bool made_by_other_site = false;  // A browser says so, even where it sends no origin.
  bool wants_events = false;        // Server-sent events.
  std::string last_event_id{};      // An EventSource sends it when it connects again.
};

using Headers = std::vector<std::pair<const char*, std::string>>;

struct Response {
  unsigned status = 200;
  std::string body{};
  std::string_view content_type = "application/json";
  Headers headers{};
  bool goes_on = false;     // It is a piece of a stream, and not the last one.
  bool breaks_off = false;  // It ends a stream in a way that tells the client of a failure.
};

using Respond = std::function<void(const Response&)>;

// A target that is a whole URL names the host itself.
HttpRequest request_for(std::string method, std::string_view target, std::string_view host);

// Calls `respond` with the whole response, or with each piece of a stream. The last call comes at
// once, or later if it returns an exchange.
std::unique_ptr<json::Exchange> route(const Client& client, const HttpRequest& request,
                                      const Respond& respond);

// One server-sent event.
Response event(const std::string& reply, bool goes_on);

// The status follows from the error's code.
Response error_response(const Error& error);

std::string openapi_document();

}  // namespace outflank::http
