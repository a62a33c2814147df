#include "tools/play/full_screen.hpp"

#include <cstdlib>
#include <iostream>
#include <string_view>

#include "tools/terminal/terminal.hpp"

namespace outflank::play {
namespace {

// The full screen is the terminal's alternate one, with long lines cut at the window's edge.
constexpr std::string_view kEnterFullScreen = "\x1b[?1049h\x1b[?7l";
constexpr std::string_view kLeaveFullScreen = "\x1b[0m\x1b[?7h\x1b[?1049l";

}  // namespace

bool FullScreen::is_possible() {
  return is_terminal(Stream::kInput) && can_redraw(Stream::kOutput);
}

Canvas FullScreen::canvas() {
  const auto [columns, rows] = window_size(Stream::kOutput);
  const char* no_colour = std::getenv("NO_COLOR");
  return {columns, rows, shows_unicode(), no_colour == nullptr || *no_colour == 0};
}

void FullScreen::show(const std::string& frame) {
  if (const Canvas now = canvas(); frame != shown_ || now != shown_on_) {
    std::cout << frame << std::flush;
    shown_ = frame;
    shown_on_ = now;
  }
}

void FullScreen::suspend() {
  give_back();
  suspend_job();
  borrow();
}

void FullScreen::borrow() {
  take_raw_keys();
  std::cout << kEnterFullScreen << std::flush;
  forget_frame();
}

void FullScreen::give_back() {
  std::cout << kLeaveFullScreen << std::flush;
  restore_keyboard();
}

}  // namespace outflank::play
