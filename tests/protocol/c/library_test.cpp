// The C library's boundary: failures, progress, stops and several engines.
#include <doctest/doctest.h>

#include <atomic>
#include <functional>
#include <memory>
#include <nlohmann/json.hpp>
#include <string>
#include <thread>
#include <vector>

#include "protocol/c/outflank.h"

namespace outflank::c_library {
namespace {

using Reply = nlohmann::json;
using Handle = std::unique_ptr<outflank_engine, decltype(&outflank_close)>;
using OnProgress = std::function<void(const Reply&)>;

constexpr const char* kEndless = R"({"moves": "f5f6e6f4g5e7e3g6f7c5", "depth": 60, "book": false})";
constexpr const char* kQuick = R"({"moves": "f5f6e6f4g5e7e3g6f7c5", "depth": 7, "book": false})";

Handle open_engine(const char* options = R"({"hash": 1})") {
  return {outflank_open(options, nullptr), outflank_close};
}

Reply ask(const Handle& engine, const char* request, OnProgress on_progress = {}) {
  const outflank_progress pass_on = [](const char* reply, void* context) {
    (*static_cast<OnProgress*>(context))(Reply::parse(reply));
  };
  char* text =
      outflank_request(engine.get(), request, on_progress ? pass_on : nullptr, &on_progress);
  Reply reply = Reply::parse(text);
  outflank_free(text);
  reply.erase("seconds");
  return reply;
}

TEST_CASE("bad options give no engine, and name the cause") {
  for (const auto& [options, cause] : {std::pair{"{", "not JSON"},
                                       {R"({"dept": 3})", "dept"},
                                       {R"({"hash": -1})", "hash"},
                                       {R"({"hash": 16000000})", "MB"},
                                       {R"({"book": "no-such-book.json"})", "no-such-book.json"},
                                       {R"({"eval": "no-such.bin"})", "no-such.bin"}}) {
    char* error = nullptr;
    CHECK(outflank_open(options, &error) == nullptr);
    CHECK(std::string(error).find(cause) != std::string::npos);
    outflank_free(error);
    CHECK(outflank_open(options, nullptr) == nullptr);
  }
}

TEST_CASE("null is allowed everywhere, and a bad request leaves the engine as it was") {
  char unset = 0;
  char* error = &unset;
  const Handle engine(outflank_open(nullptr, &error), outflank_close);
  CHECK(error == nullptr);
  const Reply before = ask(engine, kQuick);
  CHECK(ask(engine, nullptr)["error"]["code"] == "bad_request");
  CHECK(ask({nullptr, outflank_close}, kQuick)["error"]["code"] == "bad_request");
  CHECK(ask(engine, "\xff")["error"]["code"] == "bad_json");
  CHECK(ask(engine, R"({"action": "stop"})")["error"]["code"] == "bad_request");
  CHECK(ask(engine, std::string(100'000, ' ').c_str())["error"]["code"] == "too_large");
  outflank_stop(nullptr);
  outflank_close(nullptr);
  outflank_free(nullptr);
  outflank_stop(engine.get());  // Too early to count.
  CHECK(ask(engine, kQuick) == before);
}

TEST_CASE("a callback gets progress, may ask for the rules, and may stop the search") {
  const Handle engine = open_engine();
  const Reply last = ask(engine, kEndless, [&](const Reply& so_far) {
    CHECK(so_far["final"] == false);
    CHECK(ask(engine, R"({"action": "position", "moves": ""})")["black"] == 2);
    CHECK(ask(engine, kQuick)["error"]["code"] == "busy");
    if (so_far["depth"] == 4) {
      outflank_stop(engine.get());
    }
  });
  CHECK(last["stopped"] == true);
  CHECK(last["depth"] == 4);
  ask(engine, R"({"moves": "f5", "book": false, "progress": false})",
      [](const Reply& /*so_far*/) { FAIL("no progress was wanted"); });
}

TEST_CASE("a stopped review still values every move, and says that it was stopped") {
  const Handle engine = open_engine();
  const Reply review =
      ask(engine, R"({"action": "review", "game": "f5f6e6f4g5e7", "depth": 60, "book": false})",
          [&](const Reply& so_far) {
            CHECK(so_far["total"] == 6);
            outflank_stop(engine.get());
          });
  CHECK(review["stopped"] == true);
  CHECK(review["moves"].size() == 6);
}

TEST_SUITE("threads") {
  TEST_CASE("a stop from another thread ends one engine's search, and no other engine notices") {
    const Reply alone = ask(open_engine(), kQuick);
    const Handle endless = open_engine(R"({"hash": 1, "threads": 2, "eval": "classic"})");
    std::atomic<bool> has_begun = false;
    Reply stopped;
    std::thread searcher([&] {
      stopped = ask(endless, kEndless, [&](const Reply& /*so_far*/) {
        has_begun = true;
        has_begun.notify_all();
      });
    });
    has_begun.wait(false);

    std::vector<Reply> replies(3);
    std::vector<std::thread> others;
    others.reserve(replies.size());
    for (Reply& reply : replies) {
      others.emplace_back([&reply] { reply = ask(open_engine(), kQuick); });
    }
    outflank_stop(endless.get());
    searcher.join();
    for (std::thread& other : others) {
      other.join();
    }
    CHECK(stopped["stopped"] == true);
    CHECK(replies == std::vector<Reply>(replies.size(), alone));
  }
}

}  // namespace
}  // namespace outflank::c_library
