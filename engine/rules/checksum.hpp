// A quick check against damage to our binary files.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace outflank {

// Takes eight bytes a step, because the weights are checked at every start. Each step is one to
// one, so damage within one word is always found. Stored files depend on this function.
inline std::uint64_t checksum(std::string_view bytes) {
  std::uint64_t sum = bytes.size();
  const auto add = [&sum](const char* start, std::size_t size) {
    std::uint64_t word = 0;
    std::memcpy(&word, start, size);
    sum = std::rotl(sum ^ word, 27) * 0x9e3779b97f4a7c15;
  };
  for (; bytes.size() >= 8; bytes.remove_prefix(8)) {
    add(bytes.data(), 8);
  }
  if (!bytes.empty()) {
    add(bytes.data(), bytes.size());
  }
  return sum;
}

}  // namespace outflank
