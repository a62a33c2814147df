// One frame of the full screen: the board, the players and messages beside it, a prompt below.
#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <string>

#include "tools/play/view.hpp"

namespace outflank::play {

struct Canvas {
  int columns = 80;
  int rows = 24;
  bool unicode = false;
  bool colour = true;

  bool operator==(const Canvas&) const = default;
};

struct Scene {
  View view{};
  std::optional<int> cursor{};  // An index into the view's cells.
  std::deque<std::string> messages{};
  std::size_t fresh_messages = 0;  // The last so many came after the player's latest line.
  std::string typed{};
};

// False for the later bytes of a character in UTF-8.
constexpr bool starts_character(char byte) {
  return (static_cast<unsigned char>(byte) & 0xc0) != 0x80;
}

// Repaints the whole window, and leaves the terminal's cursor after what has been typed.
std::string draw_frame(const Scene& scene, const Canvas& canvas);

}  // namespace outflank::play
