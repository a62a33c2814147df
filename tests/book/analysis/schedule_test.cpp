#include "book/analysis/schedule.hpp"

#include <doctest/doctest.h>

#include <vector>

namespace outflank::fsrs {
namespace {

struct Try {
  int days_since_last;
  bool was_right;
  int days_to_next;
};

void check_waits(const std::vector<Try>& tries) {
  Memory memory = after_first_try(tries.front().was_right);
  for (const Try& attempt : tries) {
    if (&attempt != &tries.front()) {
      memory = after_try(memory, attempt.days_since_last, attempt.was_right);
    }
    CHECK(days_until_due(memory) == attempt.days_to_next);
  }
}

// The waits are those of the Python package fsrs 6.3.4, without learning steps or fuzz.
TEST_CASE("a card that is tried when it is due") {
  check_waits({{0, true, 2}, {2, true, 11}, {11, true, 46}, {46, true, 163}});
  check_waits({{0, false, 1}, {1, true, 2}, {2, true, 6}, {6, true, 17}});
}

TEST_CASE("a card that is tried late, early, and twice in a day") {
  check_waits({{0, true, 2},
               {400, false, 1},
               {1, true, 3},
               {400, true, 36},
               {40, true, 78},
               {0, true, 78},
               {0, false, 21},
               {3, true, 23}});
}

}  // namespace
}  // namespace outflank::fsrs
