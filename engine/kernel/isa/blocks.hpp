// Reads blocks of memory, as vectors or number by number.
#pragma once

#include <cstring>

namespace outflank::kernel::OUTFLANK_ISA {

template <class Vector, class Block>
inline Vector vector_of(const Block& block, int part = 0) {
  Vector vector;
  std::memcpy(&vector, reinterpret_cast<const char*>(&block) + part * sizeof vector, sizeof vector);
  return vector;
}

// Loading each number from memory is quicker than the compiler's picking it out of a vector.
template <class Block>
inline const Block& in_memory(const Block& block) {
  const Block* stored = &block;
  asm("" : "+r"(stored) : "m"(block));
  return *stored;
}

}  // namespace outflank::kernel::OUTFLANK_ISA
