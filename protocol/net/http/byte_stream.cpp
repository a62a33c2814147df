#include "protocol/net/http/byte_stream.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <limits>
#include <sstream>
#include <string>

#include "book/io/text.hpp"
#include "protocol/json/limits.hpp"
#include "protocol/net/http/access.hpp"
#include "protocol/net/http/routes.hpp"
#include "protocol/net/http/site.hpp"
#include "protocol/session/log.hpp"

namespace outflank::http {
namespace {

namespace beast = boost::beast::http;

std::string text_of(boost::beast::string_view view) {
  return {view.data(), view.size()};
}

Response response_to(const boost::beast::error_code& failure, std::size_t body_limit) {
  if (failure == beast::error::body_limit) {
    return error_response(
        {ErrorCode::kTooLarge, fmt::format("the body is longer than {} bytes", body_limit)});
  }
  if (failure == beast::error::header_limit) {
    Response response =
        error_response({ErrorCode::kTooLarge,
                        fmt::format("the header is longer than {} bytes", kMaxHttpHeaderBytes)});
    response.status = 431;
    return response;
  }
  return error_response({ErrorCode::kBadRequest, "not HTTP/1.1: " + failure.message()});
}

// A page can fetch an image or a script without sending its origin. A link that the user follows
// is the user's own request.
bool is_made_by_other_site(const beast::fields& header) {
  const boost::beast::string_view site = header["Sec-Fetch-Site"];
  return (site == "cross-site" || site == "same-site") && header["Sec-Fetch-Dest"] != "document";
}

// Beast only parses and formats here. The transport does the reading and writing, as for every
// protocol.
class HttpStream final : public ByteStream {
 public:
  HttpStream(Client client, std::optional<Error> refusal)
      : client_(std::move(client)),
        refusal_(std::move(refusal)),
        authorised_(client_.service.config().token.empty()) {}

  std::size_t consume(std::string_view bytes) override {
    if (bytes.empty() || over_ || busy()) {
      return 0;
    }
    if (!parser_) {
      if (bytes.starts_with('\r') || bytes.starts_with('\n')) {
        return 1;  // Some clients end a body with a line end that they do not count.
      }
      begin_request();
    }
    const bool had_header = parser_->is_header_done();
    boost::beast::error_code failure;
    const std::size_t taken =
        parser_->put(boost::asio::buffer(bytes.data(), bytes.size()), failure);
    if (failure == beast::error::need_more) {
      if (bytes.size() - taken > kMaxHttpHeaderBytes) {
        failure = beast::error::header_limit;
      } else if (!had_header && bytes.find("\n\n") != std::string_view::npos) {
        failure = beast::error::bad_line_ending;
      } else {
        return taken;
      }
    }
    if (failure) {
      request_.origin = text_of(parser_->get()[beast::field::origin]);
      respond_and_close(response_to(failure, body_limit()));
      return bytes.size();
    }
    if (!had_header && parser_->is_header_done()) {
      take_header();
    }
    if (!over_ && parser_->is_done()) {
      take_request();
    }
    return taken;
  }

  bool busy() const override { return exchange_ || site_call_; }
  bool over() const override { return over_; }
  bool authorised() const override { return authorised_; }

  void output_has_room() override {
    if (site_call_) {
      site_call_->allow_more();
    }
  }

  // Within a stream of events the filler is a comment. Before, it completes an interim response
  // and begins the next. HTTP/1.0 has none of those.
  Filler filler() const override {
    if (is_streaming_ && !streams_events_) {
      return {};
    }
    if (is_streaming_) {
      const std::string_view comment = is_http_1_1_ ? "3\r\n:\n\n\r\n" : ":\n\n";
      return {std::string(comment), comment};
    }
    return {"H", is_http_1_1_ ? "TTP/1.1 100 Continue\r\n\r\nH" : ""};
  }

 private:
  const Site* site() const { return client_.service.config().site.get(); }

  bool calls_site() const {
    return site() != nullptr && site()->api().handle && request_.path == site()->api().path;
  }

  std::size_t body_limit() const {
    return calls_site() ? site()->api().max_body_bytes : kMaxLineBytes;
  }

  void begin_request() {
    parser_.emplace();
    parser_->header_limit(kMaxHttpHeaderBytes);
    parser_->body_limit(std::numeric_limits<std::uint64_t>::max());  // Until the path is known.
    request_ = {};
  }

  // Whatever can be refused is refused now, before the client sends a body.
  void take_header() {
    const auto& header = parser_->get();
    request_ = request_for(text_of(header.method_string()), text_of(header.target()),
                           text_of(header[beast::field::host]));
    request_.origin = text_of(header[beast::field::origin]);
    request_.content_type = lower_case(text_of(header[beast::field::content_type]));
    request_.made_by_other_site = is_made_by_other_site(header);
    request_.wants_events =
        lower_case(text_of(header[beast::field::accept])).find(kEventStream) != std::string::npos;
    request_.last_event_id = text_of(header["Last-Event-ID"]);
    is_http_1_1_ = header.version() >= 11;
    keep_alive_ = parser_->keep_alive();

    const std::string credentials = text_of(header[beast::field::authorization]);
    const auto [scheme, token] = first_word_and_rest(credentials);
    const bool has_token = client_.service.authorises(lower_case(scheme) == "bearer" ? token : "");
    authorised_ = authorised_ || has_token;
    parser_->body_limit(body_limit());
    if (parser_->content_length().value_or(0) > body_limit()) {
      respond_and_close(response_to(beast::error::body_limit, body_limit()));
    } else if (!has_token && needs_token(client_.service.config(), request_)) {
      respond_and_close(error_response(Error(
          ErrorCode::kUnauthorized, "this server needs the header 'Authorization: Bearer TOKEN'")));
    } else if (const auto foreign = refuse_foreign(client_.service.config(), request_)) {
      respond_and_close(error_response(*foreign));
    } else if (refusal_) {
      respond_and_close(error_response(*refusal_));
    } else if (!parser_->is_done() && is_http_1_1_ &&
               lower_case(text_of(header[beast::field::expect])) == "100-continue") {
      client_.send("HTTP/1.1 100 Continue\r\n\r\n");
    }
  }

  void take_request() {
    std::string body = std::move(parser_->get().body());
    parser_.reset();
    const Respond to_client = [this](const Response& response) { respond(response); };
    if (calls_site()) {
      HttpRequest whole = request_;
      whole.body = std::move(body);
      site_call_ = site()->call(std::move(whole), client_.service.post(), to_client);
    } else {
      request_.body = std::move(body);
      exchange_ = route(client_, request_, to_client);
    }
  }

  void respond_and_close(const Response& response) {
    keep_alive_ = false;
    respond(response);
  }

  std::string head_of(const Response& response) const {
    beast::response<beast::empty_body> message;
    message.result(response.status);
    message.set(beast::field::connection, keep_alive_ ? "keep-alive" : "close");
    for (const Headers& headers :
         {response.headers, cors_headers(client_.service.config(), request_)}) {
      for (const auto& [name, value] : headers) {
        message.set(name, value);
      }
    }
    if (!response.body.empty()) {
      message.set(beast::field::content_type, std::string(response.content_type));
    }
    if (response.goes_on) {
      message.chunked(is_http_1_1_);
    } else if (!response.body.empty()) {
      message.content_length(response.body.size());
    }
    std::ostringstream text;
    text << message.base();
    return text.str();
  }

  void respond(const Response& response) {
    // In HTTP/1.0, only the end of the connection can end a stream.
    keep_alive_ = keep_alive_ && (is_http_1_1_ || !response.goes_on) && !response.breaks_off;
    std::string text = is_streaming_ ? "" : head_of(response);
    if ((is_streaming_ || response.goes_on) && is_http_1_1_) {
      text += fmt::format("{:x}\r\n{}\r\n{}", response.body.size(), response.body,
                          response.goes_on || response.breaks_off ? "" : "0\r\n\r\n");
    } else if (request_.method != "HEAD") {
      text += response.body;
    }
    is_streaming_ = response.goes_on;
    streams_events_ = response.content_type == kEventStream;
    if (!response.goes_on) {
      exchange_.reset();
      site_call_.reset();
      over_ = !keep_alive_;
    }
    client_.send(text);
    if (logging::enabled(logging::Level::kDebug)) {
      // Not the query, where someone may have put a token.
      logging::debug(fmt::format("client {} < {} {} {}", client_.id, request_.method, request_.path,
                                 trim(request_.body)));
      logging::debug(
          fmt::format("client {} > {} {}", client_.id, response.status, trim(response.body)));
    }
  }

  Client client_;
  std::optional<Error> refusal_;
  bool authorised_;  // Some request has had the token. Each one is still checked.
  bool over_ = false;

  // Of the request in hand.
  std::optional<beast::request_parser<beast::string_body>> parser_;
  HttpRequest request_;
  bool is_http_1_1_ = false;
  bool keep_alive_ = false;
  bool is_streaming_ = false;  // The head has gone, and more of the body is to come.
  bool streams_events_ = false;
  std::unique_ptr<json::Exchange> exchange_;
  std::unique_ptr<SiteCall> site_call_;
};

}  // namespace

std::optional<bool> begins_like_http(std::string_view bytes) {
  constexpr auto kMethods =
      std::to_array<std::string_view>({"GET ", "POST ", "HEAD ", "OPTIONS ", "PUT ", "DELETE ",
                                       "PATCH ", "CONNECT ", "TRACE ", "PRI "});
  for (const std::string_view method : kMethods) {
    if (bytes.starts_with(method)) {
      return true;
    }
    if (method.starts_with(bytes)) {
      return std::nullopt;
    }
  }
  return false;
}

std::unique_ptr<ByteStream> make_stream(Client client, std::optional<Error> refusal) {
  return std::make_unique<HttpStream>(std::move(client), std::move(refusal));
}

}  // namespace outflank::http
