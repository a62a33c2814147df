// Zeroed memory for big tables that are read at random.
#pragma once

#include <cstddef>
#include <memory>

namespace outflank {

// Asks for huge pages, which spare most TLB misses. Pages cost nothing until they are touched.
class LargeBuffer {
 public:
  explicit LargeBuffer(std::size_t bytes);  // Throws Error if the memory cannot be had.
  ~LargeBuffer();
  LargeBuffer(const LargeBuffer&) = delete;
  LargeBuffer& operator=(const LargeBuffer&) = delete;

  template <class T>
  T* as() const {
    return static_cast<T*>(start_);
  }

  void zero();

 private:
  std::size_t mapped_bytes_;
  void* mapping_ = nullptr;
  void* start_ = nullptr;
};

// A block of plain numbers, all zero, in a buffer of its own.
template <class Block>
std::shared_ptr<Block> in_large_buffer() {
  const auto memory = std::make_shared<LargeBuffer>(sizeof(Block));
  return {memory, memory->as<Block>()};
}

}  // namespace outflank
