// Whatever a client sends, the replies keep to its dialect and the session goes on.
#include <algorithm>
#include <nlohmann/json.hpp>
#include <thread>
#include <vector>

#include "book/io/text.hpp"
#include "protocol/dialects/byte_stream.hpp"
#include "protocol/net/http/byte_stream.hpp"
#include "protocol/net/socket.hpp"
#include "tests/fuzz/targets.hpp"

namespace outflank::fuzz {
namespace {

// A shared service opens no files, and cuts every search short.
struct BriefService {
  explicit BriefService(Dialect dialect)
      : service({.pool = {.engine = {.hash_mb = 0.1}},
                 .dialect = dialect,
                 .shared = true,
                 .max_seconds = 0.0001,
                 .cors_origins = {"*"}},
                [this](std::function<void()> task) { boost::asio::post(loop, std::move(task)); }) {}

  // A search that was dropped frees its memory later. Until then libFuzzer suspects a leak, and
  // starts a second process to look through the whole heap.
  void settle() {
    while (service.pool().load().running > 0) {
      std::this_thread::yield();
    }
    loop.poll();
  }

  tcp::EventLoop loop;
  decltype(boost::asio::make_work_guard(loop)) even_when_idle{loop.get_executor()};
  Service service;
};

struct Dialogue {
  std::string replies;
  bool has_quit = false;

  std::vector<std::string_view> lines() const {
    std::vector<std::string_view> found;
    for (std::string_view rest = replies; !rest.empty();) {
      found.push_back(rest.substr(0, rest.find('\n')));
      rest.remove_prefix(std::min(found.back().size() + 1, rest.size()));
    }
    return found;
  }
};

template <Dialect kDialect>
Dialogue talk(std::string_view input, decltype(make_line_stream) make_stream) {
  static BriefService brief(kDialect);
  Dialogue dialogue;
  std::unique_ptr<ByteStream> stream = make_stream(
      {brief.service, 0, [&dialogue](std::string_view text) { dialogue.replies += text; }}, {});
  for (;; brief.loop.run_one()) {
    while (const std::size_t taken = stream->consume(input)) {
      input.remove_prefix(taken);
    }
    if (!stream->busy()) {
      dialogue.has_quit = stream->over();
      stream.reset();
      brief.settle();
      return dialogue;
    }
  }
}

template <Dialect kDialect>
Dialogue talk_in_lines(std::string_view input, std::string_view question, std::string_view answer) {
  const std::string all = std::string(input) + '\n' + std::string(question) + '\n';
  Dialogue dialogue = talk<kDialect>(all, make_line_stream);
  expect(dialogue.has_quit || dialogue.replies.find(answer) != std::string::npos,
         "the session still answers", dialogue.replies);
  for (const std::string_view line : dialogue.lines()) {
    expect(kDialect == Dialect::kJson || printable(line) == line, "a reply is printable", line);
  }
  return dialogue;
}

}  // namespace

void nboard_session(std::string_view input) {
  const Dialogue dialogue = talk_in_lines<Dialect::kNBoard>(input, "ping 71717", "pong 71717\n");
  expect(std::ranges::all_of(dialogue.replies, [](unsigned char c) { return c < 128; }),
         "replies are ASCII", dialogue.replies);
}

void gtp_session(std::string_view input) {
  const Dialogue dialogue = talk_in_lines<Dialect::kGtp>(input, "71717 name", "=71717 Outflank");
  bool begins_reply = true;
  for (const std::string_view line : dialogue.lines()) {
    expect(!begins_reply || line.starts_with('=') || line.starts_with('?'),
           "a blank line only ends a reply", dialogue.replies);
    begins_reply = line.empty();
  }
}

void edax_session(std::string_view input) {
  const Dialogue dialogue = talk_in_lines<Dialect::kEdax>(input, "level 71717x", "\"71717x\"");
  expect(dialogue.has_quit || dialogue.replies.ends_with("\n>"), "a prompt comes last",
         dialogue.replies);
}

void cassio_session(std::string_view input) {
  const Dialogue dialogue =
      talk_in_lines<Dialect::kCassio>(input, "ENGINE-PROTOCOL 71717", "\"71717\"\nready.\n");
  for (const std::string_view line : dialogue.lines()) {
    expect(line.starts_with("ERROR: ") || split_words(line).size() == 16 ||
               line.find(", move ") == line.npos,
           "a result has 16 words", line);
  }
}

void xboard_session(std::string_view input) {
  const Dialogue dialogue = talk_in_lines<Dialect::kXboard>(input, "ping 71717", "pong 71717\n");
  expect(std::ranges::none_of(dialogue.lines(), &std::string_view::empty), "no reply is empty",
         dialogue.replies);
}

void json_session(std::string_view input) {
  if (http::begins_like_http(input).value_or(false)) {
    const std::string replies = talk<Dialect::kJson>(input, http::make_stream).replies;
    expect(replies.empty() || replies.starts_with("HTTP/1.1 "), "a reply is HTTP", replies);
    expect(!replies.starts_with("HTTP/1.1 500"), "no request is the server's fault", replies);
    return;
  }
  const Dialogue dialogue = talk_in_lines<Dialect::kJson>(input, R"({"id": 71717, "moves": ""})",
                                                          R"({"id":71717,"side")");
  for (const std::string_view line : dialogue.lines()) {
    expect(nlohmann::json::accept(line), "a reply is JSON", line);
    expect(line.find(R"("code":"internal")") == line.npos, "no search fails", line);
  }
}

}  // namespace outflank::fuzz
