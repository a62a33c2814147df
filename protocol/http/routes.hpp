// What each HTTP request means, apart from how it travels.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "protocol/json/codec.hpp"
#include "protocol/session.hpp"

namespace outflank::http {

struct HttpRequest {
  std::string method{};
  std::string path{};
  std::string query{};  // After the question mark, still encoded.
  std::string body{};
};

struct Response {
  unsigned status = 200;
  std::string body{};
  std::string_view content_type = "application/json";
  std::string headers{};  // Further lines, each with its end.
};

using Respond = std::function<void(const Response&)>;

HttpRequest request_for(std::string method, std::string_view target);

bool needs_token(const HttpRequest& request);

// Calls `respond` once: at once, or later if it returns a search.
std::optional<Service::Search> route(const Client& client, const HttpRequest& request,
                                     const Respond& respond);

// The status follows from the error's code.
Response error_response(const InputError& error, std::string_view id = json::kNoId);

std::string cors_headers(const ServiceConfig& config, const std::string& origin,
                         const HttpRequest& request);

std::string openapi_document();

}  // namespace outflank::http
