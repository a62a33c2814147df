#include "book/io/line_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "book/io/input.hpp"
#include "book/io/text.hpp"

namespace outflank {

LineFile::LineFile(std::filesystem::path path)
    : path_(std::move(path)), file_(path_, O_RDWR | O_CREAT | O_APPEND) {
  if (!file_) {
    throw write_error(path_, errno);
  }
  if (::flock(file_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw Error(ErrorCode::kBusy, "another run is writing to " + printable(path_.native()));
  }
  size_ = std::max<off_t>(::lseek(file_.get(), 0, SEEK_END), 0);
  if (const std::string mark = size_ < 2 ? "" : read_at(0, 2);
      mark == "\xff\xfe" || mark == "\xfe\xff") {
    throw Error(ErrorCode::kBadFile, printable(path_.native()) + " is UTF-16; save it as UTF-8");
  }
}

std::string LineFile::read_at(off_t offset, std::size_t size) const {
  std::string bytes(size, '\0');
  if (::pread(file_.get(), bytes.data(), size, offset) != std::ssize(bytes)) {
    throw Error(ErrorCode::kIoError, "cannot read " + printable(path_.native()));
  }
  return bytes;
}

void LineFile::mend_last_line(const std::function<bool(std::string_view)>& is_whole) {
  const off_t reach = std::min<off_t>(size_, kMaxRecordBytes);
  const std::string tail = read_at(size_ - reach, reach);
  const std::string_view last = std::string_view(tail).substr(tail.find_last_of("\r\n") + 1);
  if (last.empty()) {
    return;
  }
  if (is_whole(last)) {
    append("\n");
    return;
  }
  size_ -= std::ssize(last);
  if (::ftruncate(file_.get(), size_) != 0) {
    throw write_error(path_, errno);
  }
}

void LineFile::append(std::string_view line) {
  if (!file_.write_all(line)) {
    const int cause = errno;
    // If this fails too, the next run cuts the fragment off.
    [[maybe_unused]] const int cut = ::ftruncate(file_.get(), size_);
    throw write_error(path_, cause);
  }
  size_ += std::ssize(line);
}

}  // namespace outflank
