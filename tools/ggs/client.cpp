#include "tools/ggs/client.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iostream>
#include <thread>

#include "book/io/text.hpp"
#include "protocol/net/socket.hpp"
#include "protocol/session/log.hpp"
#include "tools/ggs/bot.hpp"

namespace outflank::ggs {
namespace {

using Seconds = std::chrono::seconds;
using tcp::Time;

constexpr std::chrono::milliseconds kTick{100};
constexpr Seconds kLoginPatience{30};
constexpr Seconds kKeepAlive{60};
constexpr Seconds kLongestSilence{90};  // The server answers every command, so the line is dead.
constexpr Seconds kFirstPause{1};
constexpr Seconds kLongestPause{60};

enum class Stage : std::uint8_t { kConnected, kSentLogin, kSentPassword, kLoggedIn };

class GgsClient {
 public:
  GgsClient(const GgsConfig& config, StopToken stop)
      : config_(config),
        stop_(std::move(stop)),
        bot_(
            config, [this](const std::string& command) { send_command(command); },
            [this](std::function<void()> task) { boost::asio::post(loop_, std::move(task)); }) {}

  void run() {
    Seconds pause = kFirstPause;
    while (!is_done()) {
      const Time::time_point began = Time::now();
      try {
        converse();
      } catch (const Error& failure) {
        hang_up();
        if (is_done()) {
          break;
        }
        if (!has_logged_in_ || failure.code() == ErrorCode::kUnauthorized) {
          throw failure.within(config_.server.text());
        }
        // Two clients with one login throw each other out, so a login alone ends no backing off.
        pause = Time::now() - began > 2 * kLongestPause ? kFirstPause : pause;
        logging::warning(fmt::format("{}: {}; trying again in {} s", config_.server.text(),
                                     failure.what(), pause.count()));
        wait(pause);
        pause = std::min(2 * pause, kLongestPause);
      }
    }
    hang_up();
    if (bot_.failure_to_save()) {
      throw Error(*bot_.failure_to_save());
    }
  }

 private:
  bool is_done() const { return stop_.stop_requested() || bot_.wants_to_leave(); }

  // Throws Error when the connection ends before the client is done.
  void converse() {
    socket_ = tcp::dial(loop_, config_.server, kLoginPatience.count(), stop_);
    socket_.non_blocking(true);  // A server that takes no more commands is as good as gone.
    inbox_ = {};
    stage_ = Stage::kConnected;
    failure_ = {};
    give_up_at_ = Time::now() + kLoginPatience;
    Time::time_point announce_at = Time::now();
    while (!is_done()) {
      if (!reading_) {
        start_reading();
      }
      loop_.restart();
      loop_.run_one_for(kTick);
      log_in();
      if (stage_ == Stage::kLoggedIn) {
        if (Time::now() >= announce_at) {
          bot_.announce();
          announce_at = Time::now() + kKeepAlive;
        }
        pass_on_messages();
      }
      if (failure_) {
        throw Error(ErrorCode::kDisconnected, failure_ == boost::asio::error::eof
                                                  ? "the server closed the connection"
                                                  : failure_.message());
      }
      if (Time::now() > give_up_at_) {
        throw Error(ErrorCode::kDisconnected, stage_ == Stage::kLoggedIn
                                                  ? "the server has fallen silent"
                                                  : "it did not answer as a GGS server does");
      }
    }
    send_command("quit");
  }

  void start_reading() {
    reading_ = true;
    tcp::acknowledge_at_once(socket_);
    socket_.async_read_some(boost::asio::buffer(chunk_),
                            [this](tcp::SocketError failure, std::size_t size) {
                              reading_ = false;
                              failure_ = failure_ ? failure_ : failure;
                              inbox_.add({chunk_.data(), size});
                              if (stage_ == Stage::kLoggedIn) {
                                give_up_at_ = Time::now() + kLongestSilence;
                              }
                            });
  }

  // No user can write to us yet. Once one can, the password is never sent again on this connection.
  void log_in() {
    while (stage_ != Stage::kLoggedIn) {
      const std::optional<std::string> line = inbox_.next_line();
      if (!line) {
        return;
      }
      if (stage_ == Stage::kConnected && line->starts_with(": Enter login")) {
        send_line(config_.login);
        stage_ = Stage::kSentLogin;
      } else if (stage_ == Stage::kSentLogin && line->starts_with(": Enter your password")) {
        send_line(config_.password);
        stage_ = Stage::kSentPassword;
      } else if (stage_ != Stage::kConnected && line->starts_with(": Enter login")) {
        throw Error(ErrorCode::kUnauthorized, stage_ == Stage::kSentLogin
                                                  ? "the server refused the login's name"
                                                  : "the server refused the password");
      } else if (stage_ == Stage::kSentPassword && ends_message(*line)) {
        stage_ = Stage::kLoggedIn;
        has_logged_in_ = true;
        give_up_at_ = Time::now() + kLongestSilence;
        std::cerr << printable(fmt::format("logged in to {} as {}", config_.server.text(),
                                           config_.login)) +
                         '\n';
      }
    }
  }

  // The server's own messages are not logged, since one that describes the account has its
  // password.
  void pass_on_messages() {
    while (const std::optional<Message> message = inbox_.next_message()) {
      if (is_from_service(*message)) {
        logging::debug(fmt::format("> {}", fmt::join(*message, " | ")));
        bot_.take(*message);
      } else if (message->front().starts_with(": ERR user '/os' not found") &&
                 Time::now() > next_complaint_) {
        logging::warning("the server's Othello service is down; waiting for it");
        next_complaint_ = Time::now() + kKeepAlive / 2;
      }
    }
  }

  void send_command(const std::string& command) {
    if (stage_ == Stage::kLoggedIn) {
      logging::debug("< " + command);
      send_line(command);
    }
  }

  void send_line(const std::string& line) {
    if (!failure_) {
      boost::asio::write(socket_, boost::asio::buffer(line + "\r\n"), failure_);
    }
  }

  void hang_up() {
    stage_ = Stage::kConnected;
    bot_.lose_connection();
    tcp::SocketError ignored;
    socket_.close(ignored);
    loop_.restart();
    loop_.run();  // Lets a read that was under way end.
  }

  void wait(Seconds pause) {
    const Time::time_point end = Time::now() + pause;
    while (Time::now() < end && !stop_.stop_requested()) {
      std::this_thread::sleep_for(kTick);
    }
  }

  const GgsConfig& config_;
  const StopToken stop_;
  tcp::EventLoop loop_;
  tcp::Socket socket_{loop_};
  std::array<char, 16 << 10> chunk_{};
  bool reading_ = false;
  tcp::SocketError failure_;
  Inbox inbox_;
  Stage stage_ = Stage::kConnected;
  bool has_logged_in_ = false;
  Time::time_point give_up_at_;  // Unless the server speaks before.
  Time::time_point next_complaint_;
  Bot bot_;  // Last, because its threads post to the loop.
};

}  // namespace

void run_client(const GgsConfig& config, const StopToken& stop) {
  GgsClient(config, stop).run();
}

}  // namespace outflank::ggs
