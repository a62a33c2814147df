// Standard input as bytes or as keys, without ever waiting for long.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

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
  std::string buffer_;
  std::size_t next_ = 0;
  bool ended_ = false;
};

}  // namespace outflank::play
