// The NumPy arrays through which outflank.arrays hands over many positions at once.
#pragma once

#include <nanobind/ndarray.h>

#include <cstdint>

#include "engine/rules/board.hpp"
#include "python/native/bindings.hpp"

namespace outflank::python {

// Python makes every array, results too, with one row for each position. So the module does not
// need NumPy itself.
template <class Item, nb::ssize_t... kRowShape>
using Array = nb::ndarray<Item, nb::shape<-1, kRowShape...>, nb::c_contig, nb::device::cpu>;

// A row is the mover's discs, the opponent's, 0 if Black is to move or else 1, and the legal moves.
// Those are stored because one step of the games asks for them several times.
inline constexpr int kRowWords = 4;
using Rows = Array<const std::uint64_t, kRowWords>;

inline constexpr int kActionCount = kPass + 1;

inline Position position_at(const std::uint64_t* rows, std::size_t index) {
  const std::uint64_t* row = rows + kRowWords * index;
  return {{row[0], row[1]}, static_cast<Color>(row[2] != 0)};
}

// The number of rows. Throws unless the other arrays have as many.
template <class... Others>
std::size_t row_count(const Rows& rows, const Others&... others) {
  if (((others.shape(0) != rows.shape(0)) || ...)) {
    throw nb::value_error("the arrays differ in length");
  }
  return rows.shape(0);
}

}  // namespace outflank::python
