// The file that keeps what one engine writes to stderr, and why it lost games.
#pragma once

#include <cstddef>
#include <filesystem>
#include <mutex>
#include <string_view>

#include "book/io/file.hpp"

namespace outflank::match {

inline constexpr std::size_t kMaxEngineLogBytes = std::size_t{8} << 20;

std::filesystem::path older_log_path(std::filesystem::path log);  // NAME.old.log

// A full log becomes NAME.old.log, replacing the one before, so no engine can fill the disk. A log
// that cannot be written does not stop a match. Any thread may call it.
class EngineLog {
 public:
  explicit EngineLog(std::filesystem::path file);  // Throws Error.

  void append(std::string_view text);
  void note(std::string_view line);  // The referee's own words, on a marked line.

 private:
  void open_file();

  const std::filesystem::path path_;
  std::mutex mutex_;
  File file_;
  std::size_t size_ = 0;
};

}  // namespace outflank::match
