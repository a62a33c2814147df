#include "engine/large_buffer.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <memory>
#include <string>

#include "engine/error.hpp"

namespace outflank {
namespace {

constexpr std::size_t kHugePage = std::size_t{2} << 20;

// The kernel grants more than it has and kills the process later, so ask what there really is.
std::size_t installed_memory() {
  const auto physical = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  std::size_t container = 0;
  if (std::ifstream("/sys/fs/cgroup/memory.max") >> container) {
    return std::min(physical, container);
  }
  return physical;
}

}  // namespace

LargeBuffer::LargeBuffer(std::size_t bytes) : mapped_bytes_(bytes + 2 * kHugePage) {
  const auto refuse = [bytes](const std::string& reason) {
    throw InputError("out_of_memory",
                     "cannot have " + std::to_string(bytes >> 20) + " MB of memory: " + reason);
  };
  if (const std::size_t installed = installed_memory(); bytes > installed) {
    refuse("this machine has " + std::to_string(installed >> 20) + " MB");
  }
  mapping_ =
      mmap(nullptr, mapped_bytes_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping_ == MAP_FAILED) {
    refuse("the system refused it");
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
