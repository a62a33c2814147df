#include "protocol/dialects/edax/levels.hpp"

#include <algorithm>
#include <array>

#include "protocol/dialects/terms.hpp"

namespace outflank::edax {
namespace {

// How the levels up to `last_level` search to the end of the game. Beyond the exact solve come
// selective ones, each for three more empties, with these confidences.
struct LevelBand {
  int last_level;
  int exact_empties;
  std::array<int, 5> confidences{};
};

LevelBand band_of(int level) {
  const auto bands = std::to_array<LevelBand>({
      {10, 2 * level},
      {12, 21, {98}},
      {18, 21, {98, 87}},
      {21, 24, {98, 87}},
      {24, 24, {99, 95, 73}},
      {27, 27, {98, 87}},
      {29, 27, {99, 95, 73}},
      {31, 30, {98, 87}},
      {33, 30, {99, 95, 73}},
      {35, 30, {99, 98, 87}},
      {59, level - 6, {99, 98, 95, 87, 73}},
      {kMaxDepth, kSquareCount},
  });
  return *std::ranges::lower_bound(bands, level, {}, &LevelBand::last_level);
}

}  // namespace

void limit_to_level(Limits& limits, int level, int empties) {
  limit_to_depth(limits, empties <= band_of(level).exact_empties ? kMaxDepth : level);
  if (const std::optional<int> confidence = selective_confidence(level, empties)) {
    limits.window = ScoreWindow{.confidence = *confidence};
  }
}

std::optional<int> selective_confidence(int level, int empties) {
  const LevelBand band = band_of(level);
  const int step = (empties - band.exact_empties - 1) / 3;
  if (empties <= band.exact_empties || step >= std::ssize(band.confidences) ||
      band.confidences.at(step) == 0) {
    return std::nullopt;
  }
  return band.confidences.at(step);
}

}  // namespace outflank::edax
