// Arithmetic on one row of the network in floating point.
//
// The vectors are the compiler's own and the functions are always inlined, so that they take the
// instructions of whatever set the caller is built for.
#pragma once

#include <array>

#include "engine/network/network.hpp"

namespace outflank::train {

#ifdef __x86_64__
inline constexpr int kFloatLanes = 8;
#else
inline constexpr int kFloatLanes = 4;
#endif
inline constexpr int kRowParts = kernel::kRowWidth / kFloatLanes;

struct alignas(32) FloatRow : std::array<float, kernel::kRowWidth> {};
using Floats = float __attribute__((vector_size(4 * kFloatLanes), may_alias));

[[gnu::always_inline]] inline Floats& part_of(FloatRow& row, int part) {
  return reinterpret_cast<Floats*>(&row)[part];
}

[[gnu::always_inline]] inline const Floats& part_of(const FloatRow& row, int part) {
  return reinterpret_cast<const Floats*>(&row)[part];
}

[[gnu::always_inline]] inline void add_scaled(FloatRow& sum, float factor, const FloatRow& row) {
#pragma GCC unroll 8
  for (int part = 0; part < kRowParts; ++part) {
    part_of(sum, part) += factor * part_of(row, part);
  }
}

[[gnu::always_inline]] inline void clamp_row(FloatRow& row, float least, float most) {
  const Floats floor = Floats{} + least;
  const Floats ceiling = Floats{} + most;
#pragma GCC unroll 8
  for (int part = 0; part < kRowParts; ++part) {
    const Floats value = part_of(row, part);
    const Floats raised = value > floor ? value : floor;
    part_of(row, part) = raised < ceiling ? raised : ceiling;
  }
}

// Sets to zero the numbers whose place in `gate` is not strictly between `least` and `most`.
[[gnu::always_inline]] inline void keep_where_between(FloatRow& row, const FloatRow& gate,
                                                      float least, float most) {
#pragma GCC unroll 8
  for (int part = 0; part < kRowParts; ++part) {
    const Floats value = part_of(gate, part);
    const Floats kept = value > least ? part_of(row, part) : Floats{};
    part_of(row, part) = value < most ? kept : Floats{};
  }
}

[[gnu::always_inline]] inline float dot_product(const FloatRow& a, const FloatRow& b) {
  Floats sums{};
#pragma GCC unroll 8
  for (int part = 0; part < kRowParts; ++part) {
    sums += part_of(a, part) * part_of(b, part);
  }
  float sum = 0;
  for (int lane = 0; lane < kFloatLanes; ++lane) {
    sum += sums[lane];
  }
  return sum;
}

}  // namespace outflank::train
