#include <windows.h>

#include <cstring>
#include <thread>

#include "engine/system.hpp"

namespace outflank {

void* take_pages(std::size_t bytes) {
  return ::VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void return_pages(void* start, std::size_t /*bytes*/) {
  ::VirtualFree(start, 0, MEM_RELEASE);
}

// Giving the pages back would be quicker, but the system might then refuse to grant them again.
void zero_pages(void* start, std::size_t bytes) {
  std::memset(start, 0, bytes);
}

// Windows gives them only to accounts that an administrator has allowed to lock memory.
void prefer_huge_pages(void* /*start*/, std::size_t /*bytes*/) {}

double installed_bytes() {
  MEMORYSTATUSEX memory{};
  memory.dwLength = sizeof memory;
  ::GlobalMemoryStatusEx(&memory);
  return static_cast<double>(memory.ullTotalPhys);
}

unsigned allowed_cores() {
  return std::thread::hardware_concurrency();
}

}  // namespace outflank
