// Who may call the server over HTTP, and what a browser is told about that.
#pragma once

#include <optional>

#include "protocol/net/http/routes.hpp"

namespace outflank::http {

bool needs_token(const ServiceConfig& config, const HttpRequest& request);

// Any page in the user's browser can reach loopback. So a server that has no other guard refuses
// what comes from a site that was not named, or what was sent to some other host's name.
std::optional<Error> refuse_foreign(const ServiceConfig& config, const HttpRequest& request);

Headers cors_headers(const ServiceConfig& config, const HttpRequest& request);

}  // namespace outflank::http
