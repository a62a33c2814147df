// Owned file descriptors, none of which a child process inherits.
#pragma once

#include <string_view>
#include <utility>

namespace outflank::match {

class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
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
  Pipe();  // Throws std::system_error.

  Descriptor reader;
  Descriptor writer;
};

// A stop that poll() can wait for. Any thread may call it.
class StopSignal {
 public:
  void raise() const;
  bool wait(int milliseconds = 0) const;                 // True if it has been raised.
  int descriptor() const { return pipe_.reader.get(); }  // Readable for ever once raised.

 private:
  Pipe pipe_;
};

}  // namespace outflank::match
