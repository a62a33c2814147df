#include "tools/play/drawing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

#include "book/io/text.hpp"

namespace outflank::play {
namespace {

using Rows = std::vector<std::string>;

// Of the terminal's 256 colours. The first 16 are left alone, since themes change them.
enum class Paint : std::uint8_t {
  kBlack = 16,
  kGrid = 22,
  kCloth = 28,
  kFlipped = 34,
  kHint = 39,
  kLast = 130,
  kCursor = 220,
  kLegal = 229,
  kWhite = 231,
};

constexpr int kPromptRows = 2;
constexpr int kPanelGap = 2;
constexpr int kMinPanelColumns = 12;
constexpr std::string_view kKeyLegend =
    "Arrows and Enter, or type: a move, hint, undo, before, swap, new, help, quit";

std::string with_attribute(std::string_view attribute, std::string_view text) {
  return fmt::format("\x1b[{}m{}\x1b[0m", attribute, text);
}

// Breaks at blanks where it can, and never inside a character.
Rows wrap_text(std::string_view text, int columns) {
  Rows rows;
  while (!text.empty()) {
    std::size_t end = 0;
    for (int used = 0; end < text.size() && (used < columns || !starts_character(text[end]));) {
      used += starts_character(text[end++]) ? 1 : 0;
    }
    if (const auto blank = text.rfind(' ', end);
        end < text.size() && blank != text.npos && blank > 0) {
      end = blank;
    }
    rows.emplace_back(text.substr(0, end));
    text = trim(text.substr(end));
  }
  return rows;
}

class Painter {
 public:
  Painter(const Scene& scene, const Canvas& canvas)
      : scene_(scene),
        view_(scene.view),
        canvas_(canvas),
        ruled_(canvas.rows >= 2 * view_.size + 2 + kPromptRows && canvas.columns >= 70) {}

  std::string frame() const {
    const int height = std::max(canvas_.rows - kPromptRows, 0);
    const int panel_column = board_columns() + kPanelGap;
    Rows board = board_rows();
    Rows panel = panel_rows(height, std::max(canvas_.columns - panel_column - 1, kMinPanelColumns));
    board.resize(height);
    panel.resize(height);
    std::string text = "\x1b[H";
    for (int row = 0; row < height; ++row) {
      const int gap = board[row].empty() ? panel_column : kPanelGap;
      text += board[row] + std::string(gap, ' ') + panel[row] + "\x1b[K\r\n";
    }
    const Rows prompt =
        wrap_text(view_.prompt + "> " + printable(scene_.typed), std::max(canvas_.columns - 1, 1));
    return text + with_attribute("2", kKeyLegend.substr(0, canvas_.columns - 1)) + "\x1b[K\r\n" +
           prompt.back() + "\x1b[K";
  }

 private:
  int board_columns() const { return 3 + (ruled_ ? 4 * view_.size + 1 : 3 * view_.size); }

  std::string painted(std::string_view text, Paint ink, Paint ground = Paint::kCloth) const {
    if (!canvas_.colour) {
      return std::string(text);
    }
    return with_attribute(
        fmt::format("38;5;{};48;5;{}", static_cast<int>(ink), static_cast<int>(ground)), text);
  }

  std::string cell_text(const Cell& cell, bool under_cursor) const {
    const bool round = canvas_.unicode && canvas_.colour && !view_.keypad;
    std::string symbol(1, view_.symbol(cell));
    if (cell.disc) {
      const Paint ground = cell.last      ? Paint::kLast
                           : cell.flipped ? Paint::kFlipped
                                          : Paint::kCloth;
      return painted(cell.opening_mark() + (round ? "●" : symbol) + cell.closing_mark(),
                     cell.disc == Color::kBlack ? Paint::kBlack : Paint::kWhite, ground);
    }
    if (!cell.legal) {
      return painted(ruled_ ? "   " : " " + symbol + " ", Paint::kGrid);
    }
    symbol = cell.hinted ? "!" : round ? "•" : symbol;
    if (under_cursor) {
      return painted(">" + symbol + "<", Paint::kBlack, Paint::kCursor);
    }
    return painted(" " + symbol + " ", Paint::kLegal, cell.hinted ? Paint::kHint : Paint::kCloth);
  }

  // The line above a row of cells.
  std::string rule(int row) const {
    using Joints = std::array<std::string_view, 3>;
    const Joints joints = !canvas_.unicode    ? Joints{"+", "+", "+"}
                          : row == 0          ? Joints{"┌", "┬", "┐"}
                          : row == view_.size ? Joints{"└", "┴", "┘"}
                                              : Joints{"├", "┼", "┤"};
    std::string text(joints[0]);
    for (int column = 1; column <= view_.size; ++column) {
      text += canvas_.unicode ? "───" : "---";
      text += joints[column < view_.size ? 1 : 2];
    }
    return "   " + painted(text, Paint::kGrid);
  }

  Rows board_rows() const {
    const std::string bar = ruled_ ? painted(canvas_.unicode ? "│" : "|", Paint::kGrid) : "";
    std::string letters = "   ";
    for (int column = 0; column < view_.size && !view_.keypad; ++column) {
      letters += fmt::format("{} {} ", ruled_ ? " " : "", static_cast<char>('a' + column));
    }
    letters.resize(board_columns(), ' ');
    Rows rows{letters};
    for (int row = 0; row < view_.size; ++row) {
      if (ruled_) {
        rows.push_back(rule(row));
      }
      std::string text = (view_.keypad ? "   " : fmt::format(" {} ", row + 1)) + bar;
      for (int index = row * view_.size; index < (row + 1) * view_.size; ++index) {
        text += cell_text(view_.cells[index], scene_.cursor == index) + bar;
      }
      rows.push_back(text);
    }
    if (ruled_) {
      rows.push_back(rule(view_.size));
    }
    return rows;
  }

  // The players, and the messages below them. Long new messages, such as help, cover the players.
  Rows panel_rows(int height, int columns) const {
    Rows rows{with_attribute("1", view_.title),
              cell_text({.disc = Color::kBlack}, false) + " " + view_.players[0],
              cell_text({.disc = Color::kWhite}, false) + " " + view_.players[1],
              with_attribute("1", view_.status), ""};
    Rows log;
    std::ptrdiff_t fresh_rows = 0;
    for (std::size_t index = 0; index < scene_.messages.size(); ++index) {
      const bool fresh = index + scene_.fresh_messages >= scene_.messages.size();
      for (const std::string& row : wrap_text(scene_.messages[index], columns)) {
        log.push_back(fresh ? row : with_attribute("2", row));
        fresh_rows += fresh ? 1 : 0;
      }
    }
    rows.resize(std::clamp<std::ptrdiff_t>(height - fresh_rows, 0, std::ssize(rows)));
    rows.insert(rows.end(), log.end() - std::min(std::ssize(log), height - std::ssize(rows)),
                log.end());
    return rows;
  }

  const Scene& scene_;
  const View& view_;
  const Canvas& canvas_;
  bool ruled_;  // Whether there is room for lines between the cells.
};

}  // namespace

std::string draw_frame(const Scene& scene, const Canvas& canvas) {
  return Painter(scene, canvas).frame();
}

}  // namespace outflank::play
