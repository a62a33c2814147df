#include "book/io/input.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <limits>
#include <system_error>
#include <utility>

#include "book/io/text.hpp"
#include "engine/error.hpp"

namespace outflank {
namespace {

constexpr std::size_t kReadChunkBytes = 1 << 16;
constexpr std::size_t kLongestCharacterBytes = 4;
constexpr char32_t kByteOrderMark = 0xfeff;
constexpr char32_t kDosEndOfFile = 0x1a;

InputError read_error(const std::string& name, int cause) {
  return {"io_error", "cannot read " + name + ": " + std::generic_category().message(cause)};
}

}  // namespace

ByteInput::ByteInput(const std::filesystem::path& path)
    : name_(path == "-" ? "stdin" : printable(path.string())),
      file_(path == "-" ? Descriptor(::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0))
                        : Descriptor(path, O_RDONLY)) {
  if (!file_) {
    throw read_error(name_, errno);
  }
}

ByteInput::ByteInput(std::string name, std::string bytes)
    : name_(std::move(name)), buffer_(std::move(bytes)) {}

std::string_view ByteInput::peek(std::size_t count) {
  while (buffer_.size() - next_ < count && file_) {
    buffer_.erase(0, std::exchange(next_, 0));
    const std::size_t held = buffer_.size();
    buffer_.resize(held + kReadChunkBytes);
    const ssize_t got = ::read(file_.get(), buffer_.data() + held, kReadChunkBytes);
    const int cause = errno;
    buffer_.resize(held + std::max<ssize_t>(got, 0));
    if (got == 0 || (got < 0 && cause != EINTR)) {
      file_ = Descriptor();
      if (got < 0) {
        throw read_error(name_, cause);
      }
    }
  }
  return std::string_view(buffer_).substr(next_, count);
}

bool ByteInput::starts_with(std::string_view prefix) {
  for (std::size_t size = 1; size <= prefix.size(); ++size) {
    if (peek(size) != prefix.substr(0, size)) {
      return false;
    }
  }
  return true;
}

std::uint64_t little_endian(std::string_view bytes) {
  std::uint64_t number = 0;
  for (std::size_t index = bytes.size(); index-- > 0;) {
    number = number << 8 | static_cast<unsigned char>(bytes[index]);
  }
  return number;
}

// Without a byte-order mark, the zero bytes of the first ASCII characters tell the width.
TextInput::TextInput(ByteInput& bytes) : bytes_(bytes) {
  const std::string_view head = bytes.peek(4);
  const auto zero = [head](std::size_t index) { return index < head.size() && head[index] == 0; };
  if (!zero(0) && zero(2) && zero(3)) {
    unit_bytes_ = 4;
  } else if (zero(0) && zero(1) && !zero(3)) {
    unit_bytes_ = 4;
    big_endian_ = true;
  } else if (head.starts_with("\xff\xfe") || (zero(1) && zero(3))) {
    unit_bytes_ = 2;
  } else if (head.starts_with("\xfe\xff") || (zero(0) && zero(2))) {
    unit_bytes_ = 2;
    big_endian_ = true;
  }
}

std::string_view TextInput::peek(std::size_t count) {
  while (buffer_.size() - next_ < count && decode_more()) {
  }
  return std::string_view(buffer_).substr(next_, count);
}

void TextInput::skip(std::size_t count) {
  line_number_ += std::ranges::count(std::string_view(buffer_).substr(next_, count), '\n');
  next_ += count;
}

std::optional<std::string_view> TextInput::peek_line() {
  for (std::size_t reach = 256;; reach *= 2) {
    const std::string_view ahead = peek(reach);
    const std::string_view line = ahead.substr(0, ahead.find('\n'));
    if (line.size() > kMaxRecordBytes) {
      throw InputError("too_large", name() + ":" + std::to_string(line_number_) +
                                        ": the line is over 1 MB long");
    }
    if (line.size() < reach) {
      return ahead.empty() ? std::nullopt : std::optional(line);
    }
  }
}

std::optional<std::string> TextInput::read_line() {
  std::optional<std::string> line(peek_line());
  if (line) {
    skip(peek(line->size() + 1).size());
  }
  return line;
}

bool TextInput::decode_more() {
  std::string_view bytes = bytes_.peek(kReadChunkBytes);
  const std::size_t available = bytes.size();
  if (available == 0) {
    return false;
  }
  buffer_.erase(0, std::exchange(next_, 0));
  // The chunk may end in the middle of a character, which then waits for the next one.
  const std::size_t reserve = available == kReadChunkBytes ? kLongestCharacterBytes : 0;
  while (bytes.size() > reserve) {
    if (unit_bytes_ == 1 && !after_return_) {
      const auto plain = std::ranges::find_if(
          bytes, [](char c) { return static_cast<signed char>(c) < ' ' && c != '\n'; });
      if (plain != bytes.begin()) {
        buffer_.append(bytes.begin(), plain);
        bytes = {plain, bytes.end()};
        continue;
      }
    }
    const char32_t character =
        unit_bytes_ == 1 ? take_character(bytes) : take_wide_character(bytes);
    const bool ends_pair = std::exchange(after_return_, character == '\r') && character == '\n';
    if (!ends_pair && character != kByteOrderMark && character != kDosEndOfFile) {
      append_utf8(buffer_, character == '\r' ? U'\n' : character);
    }
  }
  bytes_.skip(available - bytes.size());
  return true;
}

char32_t TextInput::take_wide_character(std::string_view& bytes) const {
  const auto take_unit = [&] {
    const std::size_t size = std::min(unit_bytes_, bytes.size());
    char32_t unit = 0;
    for (std::size_t index = 0; index < size; ++index) {
      unit = unit << 8 | static_cast<unsigned char>(bytes[big_endian_ ? index : size - 1 - index]);
    }
    bytes.remove_prefix(size);
    return unit;
  };
  const char32_t first = take_unit();
  if (unit_bytes_ == 2 && first >= 0xd800 && first < 0xdc00) {
    return 0x10000 + ((first & 0x3ff) << 10 | (take_unit() & 0x3ff));
  }
  return first;
}

std::string read_text(ByteInput& bytes, std::size_t max_bytes) {
  TextInput input(bytes);
  std::string text;
  for (std::string_view chunk; !(chunk = input.peek(kReadChunkBytes)).empty();) {
    if (chunk.size() > max_bytes - text.size()) {
      throw InputError("too_large", bytes.name() + " is larger than the limit of " +
                                        std::to_string(max_bytes) + " bytes");
    }
    text += chunk;
    input.skip(chunk.size());
  }
  return text;
}

std::string read_text_file(const std::filesystem::path& path, std::size_t max_bytes) {
  ByteInput bytes(path);
  return read_text(bytes, max_bytes);
}

std::string decode_text(std::string_view bytes) {
  ByteInput input("text", std::string(bytes));
  return read_text(input, std::numeric_limits<std::size_t>::max());
}

}  // namespace outflank
