#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "book/io/text.hpp"
#include "tools/terminal/terminal.hpp"

namespace outflank {
namespace {

constinit termios usual_keyboard{};  // It is global because a process has only one terminal.

}  // namespace

bool can_redraw(Stream stream) {
  const char* term = std::getenv("TERM");
  return is_terminal(stream) && (term == nullptr || std::string_view(term) != "dumb");
}

bool shows_unicode() {
  for (const char* name : {"LC_ALL", "LC_CTYPE", "LANG"}) {
    if (const char* locale = std::getenv(name); locale != nullptr && *locale != 0) {
      return lower_case(locale).find("utf") != std::string::npos;
    }
  }
  return false;
}

WindowSize window_size(Stream stream) {
  winsize size{};
  ioctl(static_cast<int>(stream), TIOCGWINSZ, &size);
  const WindowSize usual;
  return {size.ws_col > 0 ? size.ws_col : usual.columns,
          size.ws_row > 0 ? size.ws_row : usual.rows};
}

// The suspend and quit keys become ordinary keys, or they would leave the terminal raw.
void take_raw_keys() {
  tcgetattr(STDIN_FILENO, &usual_keyboard);
  termios raw = usual_keyboard;
  raw.c_lflag &= ~(ICANON | ECHO | IEXTEN);
  raw.c_iflag &= ~(IXON | ICRNL);
  raw.c_cc[VMIN] = 1;
  raw.c_cc[VTIME] = 0;
  raw.c_cc[VSUSP] = _POSIX_VDISABLE;
  raw.c_cc[VQUIT] = _POSIX_VDISABLE;
  tcsetattr(STDIN_FILENO, TCSANOW, &raw);
}

void restore_keyboard() {
  tcsetattr(STDIN_FILENO, TCSANOW, &usual_keyboard);
}

void suspend_job() {
  kill(0, SIGTSTP);
}

}  // namespace outflank
