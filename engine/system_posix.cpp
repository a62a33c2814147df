#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <thread>

#include "engine/system.hpp"

namespace outflank {

void* take_pages(std::size_t bytes) {
  void* start = ::mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return start == MAP_FAILED ? nullptr : start;
}

void return_pages(void* start, std::size_t bytes) {
  ::munmap(start, bytes);
}

void zero_pages(void* start, std::size_t bytes) {
#ifdef __linux__  // Elsewhere this advice may leave the old content.
  if (::madvise(start, bytes, MADV_DONTNEED) == 0) {
    return;
  }
#endif
  std::memset(start, 0, bytes);
}

void prefer_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
  ::madvise(start, bytes, MADV_HUGEPAGE);
#endif
}

double installed_bytes() {
  return static_cast<double>(::sysconf(_SC_PHYS_PAGES)) *
         static_cast<double>(::sysconf(_SC_PAGESIZE));
}

unsigned allowed_cores() {
#ifdef __linux__
  if (cpu_set_t allowed; ::sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
    return CPU_COUNT(&allowed);
  }
#endif
  return std::thread::hardware_concurrency();
}

}  // namespace outflank
