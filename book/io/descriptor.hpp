// Owned file descriptors, and reads and writes that wait, whatever mode a descriptor is in.
#pragma once

#include <filesystem>
#include <span>
#include <string_view>
#include <utility>

#include "engine/rules/error.hpp"

namespace outflank {

class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  // No child process inherits it. False, with errno set, if the file cannot be opened.
  Descriptor(const std::filesystem::path& path, int flags);
  ~Descriptor();
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }

  int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

  void make_nonblocking() const;
  bool write_all(std::string_view bytes) const;  // False, with errno set, if it could not.

 private:
  int number_;
};

struct Pipe {
  Pipe();  // Throws std::system_error. No child process inherits it.

  Descriptor reader;
  Descriptor writer;
};

// Empty at the end of the input, or if it cannot be read.
std::string_view read_some(int descriptor, std::span<char> buffer);

bool write_all(int descriptor, std::string_view bytes);  // False, with errno set, if it could not.

// To stdout. False if the reader has gone; SIGPIPE must be ignored. Throws Error otherwise.
bool write_output(std::string_view bytes);

// An kIoError that names the file and the cause, which is an errno.
Error write_error(const std::filesystem::path& file, int cause);

}  // namespace outflank
