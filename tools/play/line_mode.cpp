#include "tools/play/line_mode.hpp"

#include <fmt/format.h>

#include <iostream>
#include <optional>

#include "book/io/input.hpp"
#include "book/io/text.hpp"
#include "tools/play/keyboard.hpp"

namespace outflank::play {
namespace {

// Returns nothing at the end of the input or on a stop. A line that is too long is cut off one byte
// past the limit, so that the caller can tell.
std::optional<std::string> read_command_line(Keyboard& keyboard, const StopToken& stop) {
  std::string line;
  while (!stop.stop_requested()) {
    const std::optional<char> byte = keyboard.read_byte(kInputTick);
    if ((byte && (*byte == '\n' || *byte == '\r')) || (keyboard.ended() && !line.empty())) {
      return line;
    }
    if (keyboard.ended()) {
      break;
    }
    if (byte && line.size() <= kMaxLineBytes) {
      line += *byte;
    }
  }
  return std::nullopt;
}

void enter_typed_line(PlaySession& session, std::string_view bytes) {
  try {
    session.enter(decode_text(bytes));
  } catch (const Error&) {
    std::cout << "Error: the line is not UTF-8 text.\n";
  }
}

}  // namespace

std::string plain_diagram(const View& view) {
  std::string text = view.keypad ? "" : "   a  b  c  d  e  f  g  h\n";
  for (int row = 0; row < view.size; ++row) {
    text += view.keypad ? "  " : fmt::format("{} ", row + 1);
    for (int column = 0; column < view.size; ++column) {
      const Cell& cell = view.cells[row * view.size + column];
      text += {cell.opening_mark(), view.symbol(cell), cell.closing_mark()};
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

void print_reports(PlaySession& session) {
  for (const Report& report : session.take_reports()) {
    if (const View* view = std::get_if<View>(&report)) {
      std::string legal;
      for (const Cell& cell : view->cells) {
        legal += cell.legal && view->takes_move ? " " + cell.name : "";
      }
      std::cout << fmt::format("\n{}X {}\nO {}\n{}{}\n", plain_diagram(*view), view->players[0],
                               view->players[1], view->status, legal.empty() ? "" : ":" + legal);
    } else {
      std::cout << std::get<std::string>(report) << '\n';
    }
  }
  std::cout.flush();
}

void play_by_lines(PlaySession& session, const StopToken& stop) {
  Keyboard keyboard;
  const bool prompts = is_terminal(Stream::kInput);
  for (print_reports(session); std::cout && !session.wants_to_quit(); print_reports(session)) {
    if (const Task task = session.next_task()) {
      const Step step = task(stop);
      if (stop.stop_requested()) {
        return;
      }
      step();
      continue;
    }
    if (prompts) {
      std::cout << session.view().prompt << "> " << std::flush;
    }
    const std::optional<std::string> line = read_command_line(keyboard, stop);
    if (!line) {
      return;
    }
    if (line->size() > kMaxLineBytes) {
      std::cout << fmt::format("Error: the line is longer than {} bytes.\n", kMaxLineBytes);
    } else {
      enter_typed_line(session, *line);
    }
  }
}

}  // namespace outflank::play
