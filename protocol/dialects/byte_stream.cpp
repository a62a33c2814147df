// Cuts bytes into lines, checks the token and chooses the dialect.
#include "protocol/dialects/byte_stream.hpp"

#include <fmt/format.h>

#include <string>
#include <utility>

#include "book/io/text.hpp"
#include "protocol/session/log.hpp"

namespace outflank {
namespace {

class LineStream final : public ByteStream {
 public:
  LineStream(Client client, std::optional<Error> refusal)
      : client_(std::move(client)),
        refusal_(std::move(refusal)),
        authorised_(client_.service.config().token.empty()) {
    // On a socket the client has to speak first, since it may be speaking HTTP.
    if (const ServiceConfig& config = client_.service.config();
        !config.shared && answers_every_line()) {
      take_line(dialect_name(config.dialect.value()));
    }
  }

  std::size_t consume(std::string_view bytes) override {
    if (over() || (session_ && !session_->wants_input())) {
      return 0;
    }
    const std::size_t end = bytes.find('\n');
    if (!skipping_) {
      line_.append(bytes.substr(0, std::min(end, kMaxLineBytes + 1 - line_.size())));
      skipping_ = line_.size() > kMaxLineBytes;
      if (skipping_ || end != std::string_view::npos) {
        take_line(std::exchange(line_, {}));
      }
    }
    if (end == std::string_view::npos) {
      return bytes.size();
    }
    skipping_ = false;
    return end + 1;
  }

  bool busy() const override { return session_ && session_->busy(); }
  bool over() const override { return turned_away_ || (session_ && session_->has_quit()); }
  bool authorised() const override { return authorised_; }
  Filler filler() const override { return session_->filler(); }

 private:
  bool answers_every_line() const {
    const std::optional<Dialect>& dialect = client_.service.config().dialect;
    return authorised_ && dialect && opens_by_name(*dialect);
  }

  void take_line(std::string_view line) {
    line = bare_line(line);
    if (!session_ && !open_session(line)) {
      return;
    }
    if (skipping_) {
      session_->refuse(line, Error(ErrorCode::kTooLarge,
                                   fmt::format("the line is longer than {} bytes", kMaxLineBytes)));
      return;
    }
    record('<', token_in(line) ? "auth" : line);
    session_->receive(line);
  }

  // Returns whether the line is for the session.
  bool open_session(std::string_view line) {
    if ((line.empty() || line.starts_with('#')) && !answers_every_line()) {
      return false;
    }
    if (const std::optional<std::string_view> token = token_in(line)) {
      authorised_ = client_.service.authorises(*token);
      if (!authorised_) {
        turn_away(Dialect::kJson, "", Error(ErrorCode::kUnauthorized, std::string(kWrongToken)));
      }
      return false;
    }
    const Dialect dialect = client_.service.config().dialect.value_or(detect_dialect(line));
    if (!authorised_) {
      turn_away(dialect, line, Error(ErrorCode::kUnauthorized, std::string(kTokenMissing)));
    } else if (refusal_) {
      turn_away(dialect, line, *refusal_);
    } else {
      session_ = recorded_session(dialect);
    }
    return !turned_away_;
  }

  void turn_away(Dialect dialect, std::string_view line, const Error& error) {
    logging::info(fmt::format("client {}: {}", client_.id, error.what()));
    recorded_session(dialect)->refuse(line, error);
    turned_away_ = true;
  }

  std::unique_ptr<Session> recorded_session(Dialect dialect) {
    Client client{client_.service, client_.id, [this](std::string_view text) {
                    record('>', trim(text));
                    client_.send(text);
                  }};
    return make_session(dialect, std::move(client));
  }

  void record(char direction, std::string_view text) const {
    while (logging::enabled(logging::Level::kDebug) && !text.empty()) {
      const std::string_view line = text.substr(0, text.find('\n'));
      logging::debug(fmt::format("client {} {} {}", client_.id, direction, line));
      text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
  }

  Client client_;
  std::optional<Error> refusal_;
  bool authorised_;
  bool turned_away_ = false;
  std::string line_;       // So far.
  bool skipping_ = false;  // The rest of a line that is too long.
  std::unique_ptr<Session> session_;
};

}  // namespace

std::string_view bare_line(std::string_view line) {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  return trim(line.starts_with(kByteOrderMark) ? line.substr(kByteOrderMark.size()) : line);
}

std::optional<std::string_view> token_in(std::string_view line) {
  const auto [word, token] = first_word_and_rest(line);
  return lower_case(word) == "auth" ? std::optional(token) : std::nullopt;
}

std::unique_ptr<ByteStream> make_line_stream(Client client, std::optional<Error> refusal) {
  return std::make_unique<LineStream>(std::move(client), std::move(refusal));
}

}  // namespace outflank
