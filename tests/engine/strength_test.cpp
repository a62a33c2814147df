// Guards the built-in weights, and the search that uses them, against a loss of strength.
#include <cmath>

#include "engine/engine.hpp"
#include "tests/engine/support.hpp"

namespace outflank {
namespace {

// In discs, against the solved scores of positions with 20 empties.
double mean_error(const Limits& limits) {
  const auto positions = testing::solved_positions("tools/dev/benchmarks/yardstick.obf");
  Engine engine({.hash_mb = 1});
  double sum = 0;
  for (const auto& [board, score] : positions) {
    sum += std::abs(engine.search({board, limits}).best().score - score);
  }
  return sum / static_cast<double>(positions.size());
}

// These searches give the same result on every machine. Each bound is about 2% above the error of
// the built-in weights; lower it when better weights come.
TEST_CASE("the built-in weights come near the solved scores") {
  CHECK(mean_error({.depth = 1}) < 3.70);
  CHECK(mean_error({.nodes = 1000}) < 2.64);
}

}  // namespace
}  // namespace outflank
