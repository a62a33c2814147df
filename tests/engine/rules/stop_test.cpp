#include "engine/rules/stop.hpp"

#include <doctest/doctest.h>

#include <future>
#include <string>

namespace outflank {
namespace {

TEST_CASE("a stop reaches its own tokens and living callbacks, once") {
  const StopSource source;
  const StopToken token = source.get_token();
  std::string calls;
  const StopCallback early(token, [&calls] { calls += 'e'; });
  const StopCallback unrelated({}, [&calls] { calls += 'u'; });
  {
    const StopCallback gone(token, [&calls] { calls += 'g'; });
  }
  CHECK(!token.stop_requested());

  source.request_stop();
  source.request_stop();
  const StopCallback late(token, [&calls] { calls += 'l'; });
  CHECK(calls == "el");
  CHECK(token.stop_requested());
  CHECK(!StopSource().stop_requested());
}

TEST_CASE("a callback that races with the stop is called once") {
  for (int trial = 0; trial < 200; ++trial) {
    const StopSource source;
    int calls = 0;
    const auto stopper = std::async(std::launch::async, [&source] { source.request_stop(); });
    const StopCallback callback(source.get_token(), [&calls] { ++calls; });
    stopper.wait();
    REQUIRE(calls == 1);
  }
}

}  // namespace
}  // namespace outflank
