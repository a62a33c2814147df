// The network that weights files of version 1 hold, in plain code.
#pragma once

#include <array>
#include <cstdint>

#include "engine/kernel/score.hpp"

namespace outflank {

// Laid out as in the file.
struct NetworkVersion1 {
  static constexpr int kViews = 4;
  static constexpr int kPatterns = 12;
  static constexpr int kRows = 105'297;
  static constexpr int kRowWidth = 64;
  static constexpr int kHidden = 16;
  static constexpr int kHeads = 12;

  struct alignas(64) Head {
    std::array<std::array<std::int8_t, kViews * kRowWidth>, kHidden> hidden_weights;
    std::array<std::int32_t, kHidden> hidden_bias;
    std::array<float, kHidden> output_weights;  // To 256ths of a Score.
    std::int32_t output_bias;
  };

  kernel::Score evaluate(Board board) const;

  std::array<std::array<std::int8_t, kRowWidth>, kRows> rows;
  std::array<Head, kHeads> heads;
};

}  // namespace outflank
