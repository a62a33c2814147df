#include "tools/cli/standard_output.hpp"

#include <cerrno>
#include <cstdio>
#include <iostream>

#include "book/io/descriptor.hpp"

namespace outflank::cli {

StandardOutput::StandardOutput() : replaced_(std::cout.rdbuf(this)) {}

StandardOutput::~StandardOutput() {
  std::cout.rdbuf(replaced_);
}

void StandardOutput::finish() {
  if (sync() != 0) {
    throw write_error("to the standard output", first_failure_);
  }
}

std::streamsize StandardOutput::xsputn(const char* bytes, std::streamsize size) {
  std::fwrite(bytes, 1, size, stdout);
  return succeeded() ? size : 0;
}

StandardOutput::int_type StandardOutput::overflow(int_type character) {
  std::fputc(character, stdout);
  return succeeded() ? character : traits_type::eof();
}

int StandardOutput::sync() {
  std::fflush(stdout);
  return succeeded() ? 0 : -1;
}

bool StandardOutput::succeeded() {
  if (std::ferror(stdout) == 0) {
    return true;
  }
  first_failure_ = first_failure_ != 0 ? first_failure_ : errno;
  return false;
}

}  // namespace outflank::cli
