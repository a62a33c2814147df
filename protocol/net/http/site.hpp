// What a command adds to the server: the files of a web page, and a path that the page calls.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "engine/rules/stop.hpp"
#include "protocol/net/http/routes.hpp"

namespace outflank::http {

// A handler's way to its client. Any thread may use it.
class Channel {
 public:
  virtual ~Channel() = default;

  virtual StopToken stop() const = 0;  // Requested once the client has gone.
  // Sends the response, or a piece of it. Waits while the client is behind with earlier pieces.
  virtual void send(Response response) = 0;
};

// Dropping a call stops it. It belongs to the sessions' thread.
class SiteCall {
 public:
  virtual ~SiteCall() = default;

  virtual void allow_more() = 0;  // The client has taken what it was sent.
};

class Site {
 public:
  using Files = std::map<std::string, std::string>;  // Their contents by path, such as "/a.js".

  struct Api {
    std::string path{};  // Empty for none.
    std::size_t max_body_bytes = 0;
    // It runs on a thread of the site, so it may take its time. It must not throw.
    std::function<void(const HttpRequest&, Channel&)> handle{};
  };

  Site(Files files, Api api);
  ~Site();  // Waits for the handlers, whose calls must have been dropped.

  bool has_file(const std::string& path) const;
  Response file(const std::string& path) const;
  const Api& api() const { return api_; }

  // `respond` is called later through `post`, and may drop the call.
  std::unique_ptr<SiteCall> call(HttpRequest request, Service::Post post, Respond respond) const;

 private:
  struct Threads;

  Files files_;
  Api api_;
  std::unique_ptr<Threads> threads_;
};

}  // namespace outflank::http
