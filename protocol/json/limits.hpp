// The sizes past which a client's input is refused. docs/limits.md lists them for users.
#pragma once

#include <cstddef>
#include <cstdint>

#include "book/io/text.hpp"

namespace outflank {

inline constexpr std::size_t kMaxHttpHeaderBytes = std::size_t{16} << 10;
inline constexpr std::size_t kMaxIdBytes = 1024;
inline constexpr std::size_t kMaxBatchRequests = 1000;
inline constexpr std::size_t kMaxBatchReviews = 16;
inline constexpr double kMaxSeconds = 1e8;
inline constexpr std::int64_t kMaxNodes = 1'000'000'000'000'000'000;
inline constexpr double kMaxHashMb = 1 << 24;

}  // namespace outflank
