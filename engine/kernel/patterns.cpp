#include "engine/kernel/patterns.hpp"

#include <memory>

namespace outflank::kernel {
namespace {

Move turned(Move square, int quarter_turns) {
  for (; quarter_turns > 0; --quarter_turns) {
    square = square % 8 * 8 + (7 - square / 8);
  }
  return square;
}

std::array<Features, kSquareCount> square_features() {
  std::array<Features, kSquareCount> squares{};
  for (int feature = 0; feature < kFeatureCount; ++feature) {
    const std::string_view cells = kPatterns[feature % kPatternCount];
    int power = 1;
    for (std::size_t cell = 0; cell < cells.size(); cell += 2, power *= 3) {
      const Move square = (cells[cell + 1] - '1') * 8 + (cells[cell] - 'a');
      squares[turned(square, feature / kPatternCount)].index[feature] =
          static_cast<std::int16_t>(power);
    }
  }
  return squares;
}

std::unique_ptr<RowFeatures> make_row_features() {
  const auto squares = square_features();
  auto rows = std::make_unique<RowFeatures>();
  for (int row = 0; row < 8; ++row) {
    for (unsigned discs = 1; discs < 256; ++discs) {
      const Features& rest = (*rows)[row][discs & (discs - 1)];
      const Features& first = squares[row * 8 + first_square(discs)];
      for (int feature = 0; feature < kFeatureCount; ++feature) {
        (*rows)[row][discs].index[feature] =
            static_cast<std::int16_t>(rest.index[feature] + first.index[feature]);
      }
    }
  }
  return rows;
}

}  // namespace

const RowFeatures& row_features() {
  static const std::unique_ptr<RowFeatures> kRows = make_row_features();
  return *kRows;
}

}  // namespace outflank::kernel
