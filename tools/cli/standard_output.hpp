// Remembers why std::cout failed, which the stream itself does not.
#pragma once

#include <streambuf>

namespace outflank::cli {

// While it lives, std::cout writes through it to C's stdout, so the two stay in order.
class StandardOutput : private std::streambuf {
 public:
  StandardOutput();
  ~StandardOutput() override;
  StandardOutput(const StandardOutput&) = delete;
  StandardOutput& operator=(const StandardOutput&) = delete;

  void finish();  // Throws InputError, naming the cause, if any output was lost.

 private:
  std::streamsize xsputn(const char* bytes, std::streamsize size) override;
  int_type overflow(int_type character) override;
  int sync() override;
  bool succeeded();

  std::streambuf* const replaced_;
  int first_failure_ = 0;  // An errno.
};

}  // namespace outflank::cli
