// Makes std::cout and std::cerr wait for a full pipe, and remembers why std::cout failed.
#pragma once

#include <mutex>
#include <ostream>
#include <streambuf>
#include <string>

#include "book/io/file.hpp"

namespace outflank::cli {

class StandardOutput {
 public:
  StandardOutput();

  void finish();  // Throws Error, naming the cause, if any output was lost.

 private:
  // The stream writes through it while it lives. Any thread may write.
  class Writer : private std::streambuf {
   public:
    Writer(std::ostream& stream, Stream target);
    ~Writer() override;

    int sync() override;
    int first_failure() const { return first_failure_; }  // An errno, or 0.

   private:
    std::streamsize xsputn(const char* bytes, std::streamsize size) override;
    int_type overflow(int_type character) override;
    void write_held();

    std::ostream& stream_;
    std::streambuf* const replaced_;
    const Stream target_;
    const bool is_terminal_;
    std::mutex mutex_;
    std::string held_;
    int first_failure_ = 0;
  };

  Writer output_;
  Writer messages_;
};

}  // namespace outflank::cli
