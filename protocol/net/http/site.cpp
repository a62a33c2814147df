#include "protocol/net/http/site.hpp"

#include <utility>  // Older releases of Boost need it first.

#include <array>
#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>
#include <condition_variable>
#include <mutex>

namespace outflank::http {
namespace {

constexpr std::size_t kSiteThreads = 12;  // Twice the connections of a browser.

// The page loads only its own files, runs no inline code, and cannot be put into a frame.
constexpr const char* kContentPolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; manifest-src 'self'; worker-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'";

std::string_view content_type_of(std::string_view path) {
  constexpr auto kTypes = std::to_array<std::pair<std::string_view, std::string_view>>({
      {".css", "text/css; charset=utf-8"},
      {".html", "text/html; charset=utf-8"},
      {".ico", "image/x-icon"},
      {".js", "text/javascript; charset=utf-8"},
      {".json", "application/json"},
      {".png", "image/png"},
      {".svg", "image/svg+xml"},
      {".webmanifest", "application/manifest+json"},
  });
  for (const auto& [suffix, type] : kTypes) {
    if (path.ends_with(suffix)) {
      return type;
    }
  }
  return "application/octet-stream";
}

Response kept_from_other_sites(Response response) {
  response.headers.insert(response.headers.end(), {{"Cache-Control", "no-store"},
                                                   {"Content-Security-Policy", kContentPolicy},
                                                   {"Cross-Origin-Opener-Policy", "same-origin"},
                                                   {"Cross-Origin-Resource-Policy", "same-origin"},
                                                   {"X-Content-Type-Options", "nosniff"}});
  return response;
}

// What a handler and its connection share. Either may outlive the other.
class CallLink final : public Channel, public std::enable_shared_from_this<CallLink> {
 public:
  CallLink(Service::Post post, Respond respond)
      : post_(std::move(post)), respond_(std::move(respond)) {}

  StopToken stop() const override { return stop_.get_token(); }

  void send(Response response) override {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return turn_ == Turn::kHandler || turn_ == Turn::kNobody; });
    if (turn_ == Turn::kHandler) {
      turn_ = Turn::kLoop;
      post_([self = shared_from_this(), piece = kept_from_other_sites(std::move(response))] {
        if (self->pass_turn(Turn::kLoop, Turn::kClient)) {
          self->respond_(piece);
        }
      });
    }
  }

  void allow_more() { pass_turn(Turn::kClient, Turn::kHandler); }

  void end() {
    stop_.request_stop();
    const std::lock_guard lock(mutex_);
    turn_ = Turn::kNobody;
    changed_.notify_all();
  }

 private:
  // Who has to deal with the next piece. Once it is nobody, the event loop may be gone.
  enum class Turn : std::uint8_t { kHandler, kLoop, kClient, kNobody };

  bool pass_turn(Turn from, Turn to) {
    const std::lock_guard lock(mutex_);
    if (turn_ != from) {
      return false;
    }
    turn_ = to;
    changed_.notify_all();
    return true;
  }

  const Service::Post post_;
  const Respond respond_;
  StopSource stop_;
  std::mutex mutex_;
  std::condition_variable changed_;
  Turn turn_ = Turn::kHandler;
};

class RunningCall final : public SiteCall {
 public:
  explicit RunningCall(std::shared_ptr<CallLink> link) : link_(std::move(link)) {}
  ~RunningCall() override { link_->end(); }

  void allow_more() override { link_->allow_more(); }

 private:
  std::shared_ptr<CallLink> link_;
};

std::string file_named_by(const std::string& path) {
  return path == "/" ? "/index.html" : path;
}

}  // namespace

struct Site::Threads {
  boost::asio::thread_pool pool{kSiteThreads};
};

Site::Site(Files files, Api api)
    : files_(std::move(files)),
      api_(std::move(api)),
      threads_(api_.handle ? std::make_unique<Threads>() : nullptr) {}

Site::~Site() = default;

bool Site::has_file(const std::string& path) const {
  return files_.contains(file_named_by(path));
}

Response Site::file(const std::string& path) const {
  const auto& [name, content] = *files_.find(file_named_by(path));
  return kept_from_other_sites({.body = content, .content_type = content_type_of(name)});
}

std::unique_ptr<SiteCall> Site::call(HttpRequest request, Service::Post post,
                                     Respond respond) const {
  const auto link = std::make_shared<CallLink>(std::move(post), std::move(respond));
  boost::asio::post(threads_->pool,
                    [this, link, taken = std::move(request)] { api_.handle(taken, *link); });
  return std::make_unique<RunningCall>(link);
}

}  // namespace outflank::http
