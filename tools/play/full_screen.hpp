// The terminal, borrowed for a full-screen game. It needs only the ANSI sequences that every
// terminal in use knows, so the program depends on no curses library or terminfo files.
#pragma once

#include <string>

#include "tools/play/drawing.hpp"

namespace outflank::play {

// While one exists, keys arrive at once and unechoed, and the shell's screen is put aside.
class FullScreen {
 public:
  static bool is_possible();

  FullScreen() { borrow(); }
  ~FullScreen() { give_back(); }
  FullScreen(const FullScreen&) = delete;
  FullScreen& operator=(const FullScreen&) = delete;

  static Canvas canvas();               // As the window is now.
  void show(const std::string& frame);  // Sends nothing if the window already shows it.
  void forget_frame() { shown_.clear(); }
  void suspend();  // Ctrl-Z: gives the terminal back until the shell resumes the program.

 private:
  void borrow();
  static void give_back();

  std::string shown_;
  Canvas shown_on_{};
};

}  // namespace outflank::play
