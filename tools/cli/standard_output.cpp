#include "tools/cli/standard_output.hpp"

#include <cerrno>
#include <cstdio>
#include <iostream>

namespace outflank::cli {

StandardOutput::StandardOutput()
    : output_(std::cout, Stream::kOutput), messages_(std::cerr, Stream::kErrors) {}

void StandardOutput::finish() {
  if (output_.sync() != 0) {
    throw write_error("to the standard output", output_.first_failure());
  }
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {  // What fmt::print wrote.
    throw write_error("to the standard output", errno);
  }
}

StandardOutput::Writer::Writer(std::ostream& stream, Stream target)
    : stream_(stream),
      replaced_(stream.rdbuf(this)),
      target_(target),
      is_terminal_(is_terminal(target)) {}

StandardOutput::Writer::~Writer() {
  write_held();
  stream_.rdbuf(replaced_);
}

std::streamsize StandardOutput::Writer::xsputn(const char* bytes, std::streamsize size) {
  constexpr std::size_t kMostHeldBytes = 4096;
  const std::string_view text(bytes, size);
  const std::scoped_lock lock(mutex_);
  held_ += text;
  if (held_.size() >= kMostHeldBytes || (is_terminal_ && text.find('\n') != text.npos)) {
    write_held();
  }
  return first_failure_ == 0 ? size : 0;
}

StandardOutput::Writer::int_type StandardOutput::Writer::overflow(int_type character) {
  const char byte = traits_type::to_char_type(character);
  return xsputn(&byte, 1) == 1 ? character : traits_type::eof();
}

int StandardOutput::Writer::sync() {
  const std::scoped_lock lock(mutex_);
  write_held();
  return first_failure_ == 0 ? 0 : -1;
}

void StandardOutput::Writer::write_held() {
  if (first_failure_ == 0 && !write_all(target_, held_)) {
    first_failure_ = errno;
  }
  held_.clear();
}

}  // namespace outflank::cli
