#include "engine/large_buffer.hpp"

#include <memory>
#include <string>

#include "engine/machine.hpp"
#include "engine/rules/error.hpp"
#include "engine/system.hpp"

namespace outflank {
namespace {

constexpr std::size_t kHugePage = std::size_t{2} << 20;

}  // namespace

LargeBuffer::LargeBuffer(std::size_t bytes) : mapped_bytes_(bytes + 2 * kHugePage) {
  check_tables_fit(1, static_cast<double>(bytes >> 20));
  mapping_ = take_pages(mapped_bytes_);
  if (mapping_ == nullptr) {
    throw Error(ErrorCode::kOutOfMemory, "cannot have " + std::to_string(bytes >> 20) +
                                             " MB of memory: the system refused it");
  }
  start_ = mapping_;
  std::size_t space = mapped_bytes_;
  std::align(kHugePage, bytes, start_, space);
  if (bytes >= kHugePage / 2) {
    prefer_huge_pages(start_, space);
  }
}

LargeBuffer::~LargeBuffer() {
  return_pages(mapping_, mapped_bytes_);
}

void LargeBuffer::zero() {
  zero_pages(mapping_, mapped_bytes_);
}

}  // namespace outflank
