// Reading files piece by piece, as bytes or as text however it was saved.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "book/io/descriptor.hpp"

namespace outflank {

// The most that one line, or one game of any format, may take.
inline constexpr std::size_t kMaxRecordBytes = 1 << 20;

// Failures throw InputError "io_error", naming the file and the cause.
class ByteInput {
 public:
  explicit ByteInput(const std::filesystem::path& path);  // "-" is stdin.
  ByteInput(std::string name, std::string bytes);

  const std::string& name() const { return name_; }  // For messages.
  // The next `count` bytes, or fewer at the end. Valid until the next call.
  std::string_view peek(std::size_t count);
  bool starts_with(std::string_view prefix);  // Waits for no more bytes than it takes to tell.
  void skip(std::size_t count) { next_ += count; }  // Only bytes that peek() has shown.

 private:
  std::string name_;
  Descriptor file_;  // Closed once everything has been read.
  std::string buffer_;
  std::size_t next_ = 0;
};

std::uint64_t little_endian(std::string_view bytes);  // Of at most eight.

// Turns UTF-8, UTF-16, UTF-32 or Latin-1, with any line ends and byte-order marks, into UTF-8
// with "\n".
class TextInput {
 public:
  explicit TextInput(ByteInput& bytes);

  const std::string& name() const { return bytes_.name(); }
  std::size_t line_number() const { return line_number_; }  // Of the next character, from 1.

  // The next `count` bytes, or fewer at the end. Valid until the next call.
  std::string_view peek(std::size_t count);
  void skip(std::size_t count);  // Only bytes that peek() has shown.
  // The next line without its end. Throws InputError "too_large" past kMaxRecordBytes.
  std::optional<std::string_view> peek_line();
  std::optional<std::string> read_line();

 private:
  bool decode_more();
  char32_t take_wide_character(std::string_view& bytes) const;

  ByteInput& bytes_;
  std::size_t unit_bytes_ = 1;
  bool big_endian_ = false;
  bool after_return_ = false;
  std::string buffer_;
  std::size_t next_ = 0;
  std::size_t line_number_ = 1;
};

// All of a text, decoded as by TextInput. Throws InputError "too_large" past `max_bytes`.
std::string read_text(ByteInput& bytes, std::size_t max_bytes);
std::string read_text_file(const std::filesystem::path& path, std::size_t max_bytes);
std::string decode_text(std::string_view bytes);

}  // namespace outflank
