#include "book/io/input.hpp"

#include <algorithm>
#include <cerrno>
#include <limits>
#include <utility>

#include "book/io/text.hpp"
#include "book/io/waiting.hpp"
#include "engine/rules/error.hpp"

namespace outflank {
namespace {

constexpr std::size_t kReadChunkBytes = 1 << 16;
constexpr std::string_view kByteOrderMark = "\ufeff";
constexpr char kDosEndOfFile = 0x1a;

// After so long a silence we assume that the writer is waiting for an answer. A writer that has
// waited once probably waits after every row, so the later pauses are shorter.
constexpr std::chrono::milliseconds kFirstPause{500};
constexpr std::chrono::milliseconds kLaterPause{5};

}  // namespace

ByteInput::ByteInput(const std::filesystem::path& path)
    : name_(path == "-" ? "stdin" : printable(path.string())), file_(File::for_reading(path)) {
  if (!file_) {
    throw read_error(name_, errno);
  }
  is_regular_file_ = file_.is_regular();
}

ByteInput::ByteInput(std::string name, std::string bytes)
    : name_(std::move(name)), buffer_(std::move(bytes)) {}

std::string_view ByteInput::peek(std::size_t count) {
  return peek_at_least(count).substr(0, count);
}

std::string_view ByteInput::peek_at_least(std::size_t count) {
  while (buffer_.size() - next_ < count && file_) {
    if (!is_regular_file_) {  // A command that was stopped still reads files, to save its work.
      wait_unless_stopped(file_, std::chrono::milliseconds::max());
    }
    dropped_ += next_;
    buffer_.erase(0, std::exchange(next_, 0));
    const std::size_t held = buffer_.size();
    buffer_.resize(held + kReadChunkBytes);
    const auto bytes = file_.read_some(std::span(buffer_).subspan(held));
    const int cause = errno;
    buffer_.resize(held + bytes.value_or("").size());
    if (buffer_.size() == held) {
      file_ = File();
    }
    if (!bytes) {
      throw read_error(name_, cause);
    }
  }
  return std::string_view(buffer_).substr(next_);
}

bool ByteInput::comes_within(std::chrono::milliseconds patience) const {
  return next_ < buffer_.size() || !file_ || is_regular_file_ ||
         wait_unless_stopped(file_, patience);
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

TextInput::TextInput(ByteInput& bytes, TextOptions options)
    : bytes_(bytes), options_(std::move(options)), decoder_(options_.encoding.value_or("UTF-8")) {}

std::string_view TextInput::peek(std::size_t count) {
  return peek_at_least(count).substr(0, count);
}

std::string_view TextInput::peek_at_least(std::size_t count) {
  while (held().size() < count && decode_more()) {
  }
  if (held().size() < count && at_bad_bytes_) {
    throw not_text();
  }
  return held();
}

void TextInput::skip(std::size_t count) {
  line_number_ += std::ranges::count(held().substr(0, count), '\n');
  next_ += count;
}

std::optional<std::string_view> TextInput::peek_line(std::size_t offset) {
  for (std::size_t searched = offset;;) {
    const std::string_view ahead = peek_at_least(searched + 1);
    if (ahead.size() <= offset) {
      return std::nullopt;
    }
    const std::size_t end = std::min(ahead.find('\n', searched), ahead.size());
    if (end - offset > kMaxRecordBytes) {
      const std::size_t line = line_number_ + std::ranges::count(ahead.substr(0, offset), '\n');
      throw Error(ErrorCode::kTooLarge, "the line is over 1 MB long",
                  name() + ":" + std::to_string(line));
    }
    if (end < ahead.size() || ahead.size() == searched) {
      return ahead.substr(offset, end - offset);
    }
    searched = ahead.size();
  }
}

std::optional<std::string> TextInput::read_line() {
  std::optional<std::string> line(peek_line());
  if (line) {
    skip(peek(line->size() + 1).size());
  }
  return line;
}

std::optional<std::string_view> TextInput::peek_optional_line(std::size_t offset) {
  while (options_.awaits_answers && held().size() == offset && !at_bad_bytes_) {
    if (is_paused_ || !bytes_.comes_within(has_paused_ ? kLaterPause : kFirstPause)) {
      is_paused_ = has_paused_ = true;
      return std::nullopt;
    }
    if (!decode_more()) {
      break;
    }
  }
  try {
    return peek_line(offset);
  } catch (const Error& error) {
    if (error.code() == ErrorCode::kIoError) {
      throw;
    }
    return std::nullopt;  // Whoever needs the line gets the error again.
  }
}

// False at the end of the text, or at bytes that are no text.
bool TextInput::decode_more() {
  if (at_bad_bytes_) {
    return false;
  }
  const std::string_view come = bytes_.peek_at_least(partial_bytes_ + 1).substr(0, kReadChunkBytes);
  is_paused_ = false;
  if (come.size() == partial_bytes_) {
    at_bad_bytes_ = partial_bytes_ > 0;
    return false;
  }
  std::string_view rest = come;
  std::string decoded;
  at_bad_bytes_ = !decoder_.decode(rest, decoded);
  bytes_.skip(come.size() - rest.size());
  partial_bytes_ = rest.size();
  buffer_.erase(0, std::exchange(next_, 0));
  append(decoded);
  return true;
}

void TextInput::append(std::string_view decoded) {
  for (std::size_t at = 0; at < decoded.size(); ++at) {
    const char c = decoded[at];
    if (c == '\0') {
      at_bad_bytes_ = true;
      return;
    }
    const bool ends_pair = std::exchange(after_return_, c == '\r') && c == '\n';
    if (c == kByteOrderMark[0] && decoded.substr(at).starts_with(kByteOrderMark)) {
      at += kByteOrderMark.size() - 1;
    } else if (!ends_pair && c != kDosEndOfFile) {
      buffer_ += c == '\r' ? '\n' : c;
    }
  }
}

Error TextInput::not_text() const {
  const std::string line = std::to_string(line_number_ + std::ranges::count(held(), '\n'));
  return {ErrorCode::kBadFile,
          "line " + line + " is not " + printable(options_.encoding.value_or("UTF-8")) +
              " text; save the file as UTF-8" +
              (options_.encoding ? " or give --encoding with its encoding" : ""),
          name().empty() ? "" : name() + ":" + line};
}

std::string read_text(ByteInput& bytes, std::size_t max_bytes) {
  TextInput input(bytes);
  std::string text;
  for (std::string_view chunk; !(chunk = input.peek(kReadChunkBytes)).empty();) {
    if (chunk.size() > max_bytes - text.size()) {
      throw Error(ErrorCode::kTooLarge, bytes.name() + " is larger than the limit of " +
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
