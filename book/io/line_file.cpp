#include "book/io/line_file.hpp"

#include <algorithm>
#include <cerrno>

#include "book/io/input.hpp"
#include "book/io/text.hpp"

namespace outflank {

LineFile::LineFile(std::filesystem::path path)
    : path_(std::move(path)), file_(File::for_appending(path_)) {
  if (!file_) {
    throw write_error(path_, errno);
  }
  if (!file_.try_lock()) {
    throw Error(ErrorCode::kBusy, "another run is writing to " + printable(path_.string()));
  }
  size_ = file_.size();
  if (const std::string mark = size_ < 2 ? "" : read_at(0, 2);
      mark == "\xff\xfe" || mark == "\xfe\xff") {
    throw Error(ErrorCode::kBadFile, printable(path_.string()) + " is UTF-16; save it as UTF-8");
  }
}

std::string LineFile::read_at(std::uint64_t offset, std::size_t size) const {
  std::string bytes(size, '\0');
  if (!file_.read_at(offset, bytes)) {
    throw read_error(path_, errno);
  }
  return bytes;
}

void LineFile::mend_last_line(const std::function<bool(std::string_view)>& is_whole) {
  const std::uint64_t reach = std::min<std::uint64_t>(size_, kMaxRecordBytes);
  const std::string tail = read_at(size_ - reach, reach);
  const std::string_view last = std::string_view(tail).substr(tail.find_last_of("\r\n") + 1);
  if (last.empty()) {
    return;
  }
  if (is_whole(last)) {
    append("\n");
    return;
  }
  size_ -= last.size();
  if (!file_.truncate(size_)) {
    throw write_error(path_, errno);
  }
}

void LineFile::append(std::string_view line) {
  if (!file_.write_all(line)) {
    const int cause = errno;
    file_.truncate(size_);  // If this fails too, the next run cuts the fragment off.
    throw write_error(path_, cause);
  }
  size_ += line.size();
}

}  // namespace outflank
