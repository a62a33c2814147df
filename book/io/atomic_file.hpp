// Replacing a file so that a kill or a full disk leaves the old one whole.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "book/io/file.hpp"

namespace outflank {

// Collects the new content beside the file; commit() puts it in the file's place. A link is
// followed, even to a file that does not exist yet. The permissions are kept, and so are the owner
// and the group where the system allows it. A device or a pipe is simply written to.
// Every failure throws Error kIoError, naming the file and the cause.
class AtomicFile {
 public:
  explicit AtomicFile(const std::filesystem::path& path);
  ~AtomicFile();
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  void write(std::string_view bytes);
  void commit();

 private:
  void flush();
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::filesystem::path target_;     // The same, with links followed.
  std::filesystem::path temporary_;  // Empty if there is nothing to rename or to remove.
  File file_;
  std::string buffer_;
};

void replace_file(const std::filesystem::path& path, std::string_view content);

// Whether writing to one name would change what the other holds, or will hold once it exists.
bool is_same_file(const std::filesystem::path& first, const std::filesystem::path& second);

// Makes processes and threads take turns at reading, changing and replacing a file. It locks the
// file's folder, which outlives each replacement and needs no lock file that could go stale.
class UpdateLock {
 public:
  explicit UpdateLock(const std::filesystem::path& path);

 private:
  File folder_;
};

}  // namespace outflank
