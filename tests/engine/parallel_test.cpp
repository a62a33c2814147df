#include "engine/parallel.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <stdexcept>
#include <vector>

namespace outflank {
namespace {

TEST_SUITE("threads") {
  TEST_CASE("after a stop, the tasks that ran are the first ones, each once") {
    std::vector<int> runs(100'000);
    StopSource source;
    for_each_search(static_cast<int>(runs.size()), {.threads = 4, .hash_mb = 1}, source.get_token(),
                    [&](Engine& engine, int number) {
                      runs[number] += engine.search({.limits = {.depth = 2}}).stopped ? 0 : 1;
                      if (number >= 200) {
                        source.request_stop();
                      }
                    });
    CHECK((runs[0] == 1 && runs[200] == 1 && runs[204] == 0));
    CHECK(std::ranges::is_sorted(runs, std::greater{}));
  }

  TEST_CASE("an exception in any task reaches the caller") {
    for (int failing = 0; failing < 8; ++failing) {
      const auto task = [failing](int number) {
        if (number == failing) {
          throw std::runtime_error("failed");
        }
      };
      CHECK_THROWS_WITH(for_each_number(8, 4, {}, task), "failed");
    }
  }
}

}  // namespace
}  // namespace outflank
