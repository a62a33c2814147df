#include "book/io/atomic_file.hpp"

#include <cerrno>
#include <system_error>

#include "book/io/real_path.hpp"

namespace outflank {

void AtomicFile::write(std::string_view bytes) {
  constexpr std::size_t kWriteBufferBytes = 1 << 16;
  buffer_ += bytes;
  if (buffer_.size() >= kWriteBufferBytes) {
    flush();
  }
}

void AtomicFile::flush() {
  if (!file_.write_all(buffer_)) {
    fail();
  }
  buffer_.clear();
}

void AtomicFile::fail() const {
  throw write_error(path_, errno);
}

void replace_file(const std::filesystem::path& path, std::string_view content) {
  AtomicFile file(path);
  file.write(content);
  file.commit();
}

bool is_same_file(const std::filesystem::path& first, const std::filesystem::path& second) {
  std::error_code ignored;
  if (!std::filesystem::exists(first, ignored)) {
    return real_path(first) == real_path(second);
  }
  return !std::filesystem::is_other(first, ignored) &&
         std::filesystem::equivalent(first, second, ignored);
}

}  // namespace outflank
