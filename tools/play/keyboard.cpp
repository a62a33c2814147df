#include "tools/play/keyboard.hpp"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

namespace outflank::play {

std::optional<char> Keyboard::read_byte(std::chrono::milliseconds wait) {
  constexpr std::size_t kReadBytes = 1 << 16;
  if (next_ == buffer_.size()) {
    pollfd input{.fd = STDIN_FILENO, .events = POLLIN, .revents = 0};
    if (ended_ || poll(&input, 1, static_cast<int>(wait.count())) <= 0) {
      return std::nullopt;
    }
    buffer_.resize(kReadBytes);
    const ssize_t got = read(STDIN_FILENO, buffer_.data(), buffer_.size());
    ended_ = got == 0 || (got < 0 && errno != EINTR && errno != EAGAIN);
    buffer_.resize(std::max<ssize_t>(got, 0));
    next_ = 0;
    if (buffer_.empty()) {
      return std::nullopt;
    }
  }
  return buffer_[next_++];
}

// A special key arrives as ESC [ or ESC O, then parameters, then one final character from @ on.
std::optional<Key> Keyboard::read_key(std::chrono::milliseconds wait) {
  std::optional<char> byte = read_byte(wait);
  if (byte != '\x1b') {
    return byte ? std::optional(Key{Key::Kind::kByte, *byte}) : std::nullopt;
  }
  byte = read_byte(kInputTick);
  if (!byte || (*byte != '[' && *byte != 'O')) {
    next_ -= byte ? 1 : 0;  // It is the next key.
    return Key{Key::Kind::kEscape};
  }
  do {
    byte = read_byte(kInputTick);
  } while (byte && *byte < '@');
  switch (byte.value_or(0)) {
    case 'A':
      return Key{Key::Kind::kUp};
    case 'B':
      return Key{Key::Kind::kDown};
    case 'C':
      return Key{Key::Kind::kRight};
    case 'D':
      return Key{Key::Kind::kLeft};
    default:
      return Key{};
  }
}

}  // namespace outflank::play
