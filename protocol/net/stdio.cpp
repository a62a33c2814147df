#include "protocol/net/stdio.hpp"

#include <array>
#include <memory>
#include <thread>
#include <utility>

#include "book/io/file.hpp"
#include "protocol/dialects/byte_stream.hpp"
#include "protocol/net/socket.hpp"

namespace outflank {
namespace {

constexpr std::size_t kStdioChunkBytes = 16 << 10;

// An event loop that can read stdin. A plain thread does the reading, because Asio would leave a
// terminal non-blocking. Nothing can end that thread's wait, so it shares ownership of the loop.
class StdioLoop : public std::enable_shared_from_this<StdioLoop> {
 public:
  tcp::EventLoop events{1};

  // Calls `done` on the loop with the next bytes, or with none at the end of the input.
  void read(std::function<void(std::string)> done) {
    boost::asio::post(reads_, [this, done = std::move(done)] {
      std::string bytes(input_.read_some(buffer_).value_or(""));
      boost::asio::post(events, [done, bytes = std::move(bytes)] { done(bytes); });
    });
  }

  // Returns when the loop is stopped, or when nobody reads the output any more.
  void run() {
    survive_broken_pipes();
    std::thread([self = shared_from_this()] { run_until_stopped(self->reads_); }).detach();
    std::thread([self = shared_from_this()] {
      wait_for_reader_to_leave();
      self->events.stop();
    }).detach();
    run_until_stopped(events);
  }

 private:
  static void run_until_stopped(tcp::EventLoop& loop) {
    const auto even_when_idle = boost::asio::make_work_guard(loop);
    loop.run();
  }

  const File input_ = File::for_reading("-");
  tcp::EventLoop reads_{1};
  std::array<char, kStdioChunkBytes> buffer_{};
};

class StdioConversation {
 public:
  explicit StdioConversation(ServiceConfig config)
      : service_(std::move(config), [this](std::function<void()> task) {
          boost::asio::post(loop_->events, [this, task = std::move(task)] {
            task();
            pump();
          });
        }) {}

  void run() {
    read_input();
    boost::asio::post(loop_->events, [this] { pump(); });  // A dialect may speak first.
    loop_->run();
  }

 private:
  enum class Input : std::uint8_t { kAwaited, kInHand, kEnded };

  void read_input() {
    input_ = Input::kAwaited;
    loop_->read([this](std::string bytes) {
      input_ = bytes.empty() ? Input::kEnded : Input::kInHand;
      bytes_ = bytes.empty() && is_in_line_ ? "\n" : std::move(bytes);
      is_in_line_ = !bytes_.ends_with('\n');
      pump();
    });
  }

  void pump() {
    while (const std::size_t taken = stream_->consume(bytes_)) {
      bytes_.erase(0, taken);
    }
    const bool all_is_answered = input_ == Input::kEnded && bytes_.empty() && !stream_->busy();
    if (!write_output(std::exchange(output_, {})) || stream_->over() || all_is_answered) {
      loop_->events.stop();
    } else if (input_ == Input::kInHand && bytes_.empty()) {
      read_input();
    }
  }

  const std::shared_ptr<StdioLoop> loop_ = std::make_shared<StdioLoop>();
  Input input_ = Input::kAwaited;
  std::string bytes_;        // Read, and not yet taken by the stream.
  bool is_in_line_ = false;  // The last line may lack its end.
  std::string output_;
  Service service_;
  const std::unique_ptr<ByteStream> stream_ =
      make_line_stream({service_, 0, [this](std::string_view text) { output_ += text; }});
};

// The two directions run independently, since the server may wait for us to read before it reads.
class Relay {
 public:
  Relay(const Address& server, const RelayHooks& hooks) : hooks_(hooks) {
    constexpr double kSecondsToConnect = 10;
    try {
      socket_ = tcp::dial(loop_->events, server, kSecondsToConnect);
    } catch (const Error& cause) {
      throw cause.within("cannot connect to " + server.text());
    }
  }

  bool run(std::string greeting) {
    send(std::move(greeting));
    receive();
    loop_->run();
    return server_closed_;
  }

 private:
  void send(std::string bytes) {
    sending_ = std::move(bytes);
    boost::asio::async_write(socket_, boost::asio::buffer(sending_),
                             [this](tcp::SocketError, std::size_t) { read_input(); });
  }

  void read_input() {
    loop_->read([this](std::string bytes) {
      hooks_.note_input(bytes);
      if (tcp::SocketError ignored; bytes.empty()) {
        // The server still answers what it has been asked.
        socket_.shutdown(tcp::Socket::shutdown_send, ignored);
      } else {
        send(std::move(bytes));
      }
    });
  }

  void receive() {
    socket_.async_read_some(
        boost::asio::buffer(received_), [this](tcp::SocketError failure, std::size_t size) {
          server_closed_ = failure.failed();
          if (!failure && write_output(hooks_.output_for({received_.data(), size}))) {
            receive();
          } else {
            loop_->events.stop();
          }
        });
  }

  const RelayHooks& hooks_;
  const std::shared_ptr<StdioLoop> loop_ = std::make_shared<StdioLoop>();
  tcp::Socket socket_{loop_->events};
  std::string sending_;
  std::array<char, kStdioChunkBytes> received_{};
  bool server_closed_ = false;
};

}  // namespace

void converse_on_stdio(ServiceConfig config) {
  StdioConversation(std::move(config)).run();
}

bool relay_stdio(const Address& server, std::string greeting, const RelayHooks& hooks) {
  return Relay(server, hooks).run(std::move(greeting));
}

}  // namespace outflank
