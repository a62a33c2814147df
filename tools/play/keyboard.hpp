// Standard input as bytes or as keys, without ever waiting for long.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string_view>

#include "book/io/file.hpp"

namespace outflank::play {

// How long a wait for input may keep a signal or a new window size unnoticed.
inline constexpr std::chrono::milliseconds kInputTick{50};

struct Key {
  enum class Kind : std::uint8_t { kByte, kUp, kDown, kRight, kLeft, kEscape, kUnknown };

  Kind kind = Kind::kUnknown;
  char byte = 0;
};

class Keyboard {
 public:
  // Nothing if the wait runs out or the input has ended.
  std::optional<char> read_byte(std::chrono::milliseconds wait);
  std::optional<Key> read_key(std::chrono::milliseconds wait);
  bool ended() const { return ended_; }

 private:
  bool has_byte_within(std::chrono::milliseconds wait);

  const File input_ = File::for_reading("-");
  std::array<char, 4096> buffer_{};
  std::string_view unread_;  // Part of the buffer.
  bool ended_ = false;
};

}  // namespace outflank::play
