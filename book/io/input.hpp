// Reading files piece by piece, as bytes or as text.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "book/io/decoder.hpp"
#include "book/io/file.hpp"

namespace outflank {

// The most that one line, or one game of any format, may take.
inline constexpr std::size_t kMaxRecordBytes = 1 << 20;

// Failures throw Error kIoError, naming the file and the cause. A wait for a pipe or a
// terminal can throw WaitStopped.
class ByteInput {
 public:
  explicit ByteInput(const std::filesystem::path& path);  // "-" is stdin.
  ByteInput(std::string name, std::string bytes);

  const std::string& name() const { return name_; }  // For messages.
  // The next `count` bytes, or fewer at the end. Valid until the next call.
  std::string_view peek(std::size_t count);
  std::string_view peek_at_least(std::size_t count);  // As peek(), with whatever else has come.
  bool comes_within(std::chrono::milliseconds patience) const;  // More bytes, or the end.
  bool starts_with(std::string_view prefix);  // Waits for no more bytes than it takes to tell.
  void skip(std::size_t count) { next_ += count; }           // Only bytes that peek() has shown.
  std::uint64_t offset() const { return dropped_ + next_; }  // Of the next byte.

 private:
  std::string name_;
  File file_;  // Closed once everything has been read.
  bool is_regular_file_ = false;
  std::uint64_t dropped_ = 0;  // The bytes before the buffer.
  std::string buffer_;
  std::size_t next_ = 0;
};

std::uint64_t little_endian(std::string_view bytes);  // Of at most eight.

struct TextOptions {
  // What --encoding gave. Without one the text is UTF-8, and no message offers that option.
  std::optional<std::string> encoding{};
  // Whether the writer of a pipe may be waiting for an answer before it writes more.
  bool awaits_answers = false;
};

// Gives UTF-8 with "\n" for every kind of line end, and without byte-order marks. It never waits
// for more than it was asked for. Bytes that are no text throw Error kBadFile once they are
// reached.
class TextInput {
 public:
  explicit TextInput(ByteInput& bytes, TextOptions options = {});

  const std::string& name() const { return bytes_.name(); }
  std::size_t line_number() const { return line_number_; }  // Of the next character, from 1.

  // The next `count` bytes, or fewer at the end. Valid until the next call.
  std::string_view peek(std::size_t count);
  std::string_view peek_at_least(std::size_t count);  // As peek(), with whatever else has come.
  void skip(std::size_t count);                       // Only bytes that peek() has shown.
  // The line that begins `offset` bytes ahead, without its end. Throws Error kTooLarge past
  // kMaxRecordBytes.
  std::optional<std::string_view> peek_line(std::size_t offset = 0);
  std::optional<std::string> read_line();

  // As peek_line(), for a line that the caller can do without. Nothing if the line is no text, or
  // if the writer has paused before it and may be waiting for an answer.
  std::optional<std::string_view> peek_optional_line(std::size_t offset = 0);
  bool is_paused() const { return is_paused_; }  // As peek_optional_line() found.

 private:
  std::string_view held() const { return std::string_view(buffer_).substr(next_); }
  bool decode_more();
  void append(std::string_view decoded);
  Error not_text() const;

  ByteInput& bytes_;
  TextOptions options_;
  Decoder decoder_;
  std::size_t partial_bytes_ = 0;  // Of a character whose rest has not come.
  bool at_bad_bytes_ = false;
  bool after_return_ = false;
  bool is_paused_ = false;
  bool has_paused_ = false;
  std::string buffer_;
  std::size_t next_ = 0;
  std::size_t line_number_ = 1;
};

// All of a text, decoded as by TextInput. Throws Error kTooLarge past `max_bytes`.
std::string read_text(ByteInput& bytes, std::size_t max_bytes);
std::string read_text_file(const std::filesystem::path& path, std::size_t max_bytes);
std::string decode_text(std::string_view bytes);

}  // namespace outflank
