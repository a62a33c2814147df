#include "tools/play/full_screen.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <iostream>
#include <string_view>

#include "book/io/text.hpp"

namespace outflank::play {
namespace {

// The alternate screen, with long lines cut at the window's edge; and back.
constexpr std::string_view kEnterFullScreen = "\x1b[?1049h\x1b[?7l";
constexpr std::string_view kLeaveFullScreen = "\x1b[0m\x1b[?7h\x1b[?1049l";

std::string environment_value(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool locale_is_utf8() {
  for (const char* name : {"LC_ALL", "LC_CTYPE", "LANG"}) {
    if (const std::string locale = lower_case(environment_value(name)); !locale.empty()) {
      return locale.find("utf") != std::string::npos;
    }
  }
  return false;
}

}  // namespace

bool FullScreen::is_possible() {
  return isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0 &&
         environment_value("TERM") != "dumb";
}

FullScreen::FullScreen() {
  tcgetattr(STDIN_FILENO, &original_);
  borrow();
}

FullScreen::~FullScreen() {
  give_back();
}

Canvas FullScreen::canvas() {
  Canvas canvas{.unicode = locale_is_utf8(), .colour = environment_value("NO_COLOR").empty()};
  if (winsize size{};
      ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col * size.ws_row > 0) {
    canvas.columns = size.ws_col;
    canvas.rows = size.ws_row;
  }
  return canvas;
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
  kill(0, SIGTSTP);  // The whole job, as the terminal itself would do.
  borrow();
}

// Ctrl-C stays a signal. Ctrl-Z and Ctrl-\ become keys, or they would leave the terminal raw.
void FullScreen::borrow() {
  termios raw = original_;
  raw.c_lflag &= ~(ICANON | ECHO | IEXTEN);
  raw.c_iflag &= ~(IXON | ICRNL);
  raw.c_cc[VMIN] = 1;
  raw.c_cc[VTIME] = 0;
  raw.c_cc[VSUSP] = _POSIX_VDISABLE;
  raw.c_cc[VQUIT] = _POSIX_VDISABLE;
  tcsetattr(STDIN_FILENO, TCSANOW, &raw);
  std::cout << kEnterFullScreen << std::flush;
  forget_frame();
}

void FullScreen::give_back() {
  std::cout << kLeaveFullScreen << std::flush;
  tcsetattr(STDIN_FILENO, TCSANOW, &original_);
}

}  // namespace outflank::play
