// A file that grows by whole lines, so that a kill or a full disk costs no more than the last.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string_view>

#include "book/io/file.hpp"

namespace outflank {

// Every failure throws Error, naming the file and the cause.
class LineFile {
 public:
  // Creates the file if need be, and keeps other writers out of it. A file that an editor has
  // saved as UTF-16 is refused, since it could only be spoilt.
  explicit LineFile(std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }
  bool empty() const { return size_ == 0; }

  // Drops the part of a line that a kill or a power cut has left. A whole line that only lacks its
  // end, as an editor may save it, is kept.
  void mend_last_line(const std::function<bool(std::string_view)>& is_whole);

  void append(std::string_view line);  // With its end. Whole or not at all.

 private:
  std::string read_at(std::uint64_t offset, std::size_t size) const;

  std::filesystem::path path_;
  File file_;
  std::uint64_t size_ = 0;
};

}  // namespace outflank
