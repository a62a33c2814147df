#include "protocol/net/http/access.hpp"

#include <algorithm>
#include <boost/asio/ip/address.hpp>

#include "book/io/text.hpp"
#include "protocol/net/http/site.hpp"

namespace outflank::http {
namespace {

// In lower case, and without its port, its brackets or a final dot.
std::string host_name(std::string_view host) {
  host =
      host.starts_with('[') ? host.substr(1, host.find(']') - 1) : host.substr(0, host.find(':'));
  return lower_case(host.ends_with('.') ? host.substr(0, host.size() - 1) : host);
}

bool names_loopback(const std::string& name) {
  boost::system::error_code is_no_address;
  const auto address = boost::asio::ip::make_address(name, is_no_address);
  return is_no_address ? name == "localhost" || name.ends_with(".localhost")
                       : address.is_loopback();
}

// The entry of --cors-origin that covers an origin, or null.
const std::string* cors_entry_for(const ServiceConfig& config, const std::string& origin) {
  const auto found = std::ranges::find_if(config.cors_origins, [&](const std::string& allowed) {
    return allowed == origin || allowed == "*";
  });
  return found == config.cors_origins.end() ? nullptr : &*found;
}

}  // namespace

// Neither a load balancer's health check nor a browser's preflight request carries a token. Nor
// does a browser that loads our page, which then asks its user for one.
bool needs_token(const ServiceConfig& config, const HttpRequest& request) {
  return request.path != kHealthPath && request.method != "OPTIONS" &&
         !(config.site && config.site->has_file(request.path));
}

std::optional<Error> refuse_foreign(const ServiceConfig& config, const HttpRequest& request) {
  if (!config.unguarded_loopback) {
    return std::nullopt;
  }
  if (const std::string name = host_name(request.host);
      !request.host.empty() && !names_loopback(name) &&
      name != lower_case(*config.unguarded_loopback)) {
    return Error(ErrorCode::kForbidden,
                 "a server without a token answers only to a loopback name "
                 "such as localhost, not to the host " +
                     excerpt(request.host));
  }
  const bool is_from_own_page = request.origin == "http://" + request.host;
  if (((!request.origin.empty() && !is_from_own_page) || request.made_by_other_site) &&
      cors_entry_for(config, request.origin) == nullptr) {
    const std::string site = request.origin.empty() ? "another site" : excerpt(request.origin);
    return Error(ErrorCode::kForbidden,
                 "a server without a token answers only the sites that "
                 "--cors-origin names, not a page of " +
                     site);
  }
  return std::nullopt;
}

Headers cors_headers(const ServiceConfig& config, const HttpRequest& request) {
  if (config.cors_origins.empty()) {
    return {};
  }
  Headers headers{{"Vary", "Origin"}};
  const std::string* entry = cors_entry_for(config, request.origin);
  if (request.origin.empty() || entry == nullptr) {
    return headers;
  }
  headers.emplace_back("Access-Control-Allow-Origin", *entry);
  if (request.method == "OPTIONS") {
    headers.emplace_back("Access-Control-Allow-Methods", "GET, POST");
    headers.emplace_back("Access-Control-Allow-Headers",
                         "Authorization, Content-Type, Last-Event-ID");
    headers.emplace_back("Access-Control-Max-Age", "600");
  } else {
    headers.emplace_back("Access-Control-Expose-Headers", "Retry-After");
  }
  return headers;
}

}  // namespace outflank::http
