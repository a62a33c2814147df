#include "engine/kernel/line_gains.hpp"

#include <algorithm>

namespace outflank::kernel {
namespace {

// Apart from the table, so that each compile-time evaluation stays within Clang's limit of steps.
template <Move kSquare>
constexpr LineGains kGainsAt = [] {
  constexpr int kPlace = kSquare % 8;
  constexpr int kShift = kPlace - kSquare / 8;
  constexpr unsigned kLine = (2U << std::min(7 + kShift, 7)) - (1U << std::max(kShift, 0));
  const auto gain = [](unsigned discs) {
    const unsigned above = discs >> (kPlace + 1);
    const unsigned below = discs & ((1U << kPlace) - 1);
    return 2 * ((above == 0 ? 0 : std::countr_zero(above)) +
                (below == 0 ? 0 : kPlace - static_cast<int>(std::bit_width(below))));
  };
  LineGains gains{};
  for (unsigned discs = 0; discs < gains.size(); ++discs) {
    gains[discs] = static_cast<std::uint16_t>(gain(discs) | gain(kLine & ~discs) << 8);
  }
  return gains;
}();

template <Move... kSquares>
constexpr std::array<LineGains, kSquareCount> all_gains(
    std::integer_sequence<Move, kSquares...> /*squares*/) {
  return {kGainsAt<kSquares>...};
}

}  // namespace

constinit const std::array<LineGains, kSquareCount> kLineGains =
    all_gains(std::make_integer_sequence<Move, kSquareCount>());

}  // namespace outflank::kernel
