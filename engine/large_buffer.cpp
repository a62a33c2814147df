#include "engine/large_buffer.hpp"

#include <sys/mman.h>

#include <memory>
#include <string>

#include "engine/machine.hpp"
#include "engine/rules/error.hpp"

namespace outflank {
namespace {

constexpr std::size_t kHugePage = std::size_t{2} << 20;

}  // namespace

LargeBuffer::LargeBuffer(std::size_t bytes) : mapped_bytes_(bytes + 2 * kHugePage) {
  check_tables_fit(1, static_cast<double>(bytes >> 20));
  mapping_ =
      mmap(nullptr, mapped_bytes_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping_ == MAP_FAILED) {
    throw Error(ErrorCode::kOutOfMemory, "cannot have " + std::to_string(bytes >> 20) +
                                             " MB of memory: the system refused it");
  }
  start_ = mapping_;
  std::size_t space = mapped_bytes_;
  std::align(kHugePage, bytes, start_, space);
  if (bytes >= kHugePage / 2) {
    madvise(start_, space, MADV_HUGEPAGE);
  }
}

LargeBuffer::~LargeBuffer() {
  munmap(mapping_, mapped_bytes_);
}

void LargeBuffer::zero() {
  madvise(mapping_, mapped_bytes_, MADV_DONTNEED);
}

}  // namespace outflank
