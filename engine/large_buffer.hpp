// Zeroed memory for big tables that are read at random.
#pragma once

#include <cstddef>

namespace outflank {

// Asks for huge pages, which spare most TLB misses. Pages cost nothing until they are touched.
class LargeBuffer {
 public:
  explicit LargeBuffer(std::size_t bytes);  // Throws InputError if the memory cannot be had.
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

}  // namespace outflank
