#include "tools/play/keyboard.hpp"

namespace outflank::play {

bool Keyboard::has_byte_within(std::chrono::milliseconds wait) {
  if (unread_.empty() && !ended_ && input_.wait_for_input(wait)) {
    unread_ = input_.read_some(buffer_).value_or("");
    ended_ = unread_.empty();
  }
  return !unread_.empty();
}

std::optional<char> Keyboard::read_byte(std::chrono::milliseconds wait) {
  if (!has_byte_within(wait)) {
    return std::nullopt;
  }
  const char byte = unread_.front();
  unread_.remove_prefix(1);
  return byte;
}

// A special key arrives as ESC [ or ESC O, then parameters, then one final character from @ on.
std::optional<Key> Keyboard::read_key(std::chrono::milliseconds wait) {
  std::optional<char> byte = read_byte(wait);
  if (byte != '\x1b') {
    return byte ? std::optional(Key{Key::Kind::kByte, *byte}) : std::nullopt;
  }
  if (!has_byte_within(kInputTick) || (unread_.front() != '[' && unread_.front() != 'O')) {
    return Key{Key::Kind::kEscape};
  }
  unread_.remove_prefix(1);
  do {
    byte = read_byte(kInputTick);
  } while (byte && *byte < '@');
  constexpr std::array kArrows{Key::Kind::kUp, Key::Kind::kDown, Key::Kind::kRight,
                               Key::Kind::kLeft};
  return byte >= 'A' && byte <= 'D' ? Key{kArrows[*byte - 'A']} : Key{};
}

}  // namespace outflank::play
