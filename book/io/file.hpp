// Open files, pipes and the standard streams, as the operating system gives them.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "engine/rules/error.hpp"

namespace outflank {

enum class Stream : std::uint8_t { kInput, kOutput, kErrors };

// No child process inherits one. A call that fails says so in its result, and sets errno.
class File {
 public:
  explicit File(int number = -1) : number_(number) {}
  ~File();
  File(File&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  File& operator=(File&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }

  static File for_reading(const std::filesystem::path& path);    // "-" is stdin.
  static File for_appending(const std::filesystem::path& path);  // Creates it if need be.

  explicit operator bool() const { return number_ >= 0; }
  int number() const { return number_; }  // Only for code that is written for one system.
  int release() { return std::exchange(number_, -1); }

  // Whether something came in time, be it only the end of the input.
  bool wait_for_input(std::chrono::milliseconds patience) const;
  // Waits for some bytes, and returns the filled part of the buffer. It is empty at the end.
  std::optional<std::string_view> read_some(std::span<char> buffer) const;
  bool write_all(std::string_view bytes) const;

  bool is_regular() const;
  std::uint64_t size() const;
  bool read_at(std::uint64_t offset, std::span<char> buffer) const;
  bool truncate(std::uint64_t size) const;
  bool try_lock() const;  // False only if another holds the lock. Closing the file releases it.

 private:
  int number_;
};

struct Pipe {
  Pipe();  // Throws std::system_error.

  File reader;
  File writer;
};

bool is_terminal(Stream stream);
bool write_all(Stream stream, std::string_view bytes);  // False, with errno set, if it could not.

// From now on a write that nobody reads fails, where it would have ended the process.
void survive_broken_pipes();
// Writes to stdout. Returns false if the reader has gone, and throws Error for any other failure.
bool write_output(std::string_view bytes);
// Returns once the reader of stdout has gone, which may be never. False if stdout was not open.
bool wait_for_reader_to_leave();

// Raises the limit to `wanted`, or as near as the system lets it, and returns the limit.
std::size_t raise_open_file_limit(std::size_t wanted);

// Each is a kIoError that names the file and the cause, which is an errno.
Error read_error(const std::filesystem::path& file, int cause);
Error write_error(const std::filesystem::path& file, int cause);

}  // namespace outflank
