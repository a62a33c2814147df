// Which discs of an edge can never be flipped.
#pragma once

#include <array>
#include <cstdint>

namespace outflank::kernel {

// [own discs][other discs] -> the own discs that stay, whatever is put on the empty squares.
using EdgeTable = std::array<std::array<std::uint8_t, 256>, 256>;
const EdgeTable& stable_edges();

}  // namespace outflank::kernel
