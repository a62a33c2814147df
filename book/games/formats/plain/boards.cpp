// Boards on one line and in rows, and the search for their side to move.
#include <algorithm>
#include <utility>

#include "book/games/board_text.hpp"
#include "book/games/diagram.hpp"
#include "book/games/formats/obf.hpp"
#include "book/games/formats/plain/forms.hpp"
#include "book/games/formats/plain/move_lines.hpp"
#include "book/games/formats/plain/words.hpp"
#include "book/io/text.hpp"

namespace outflank::plain {
namespace {

// A row of dashes or stars under a title.
bool is_rule(std::string_view line) {
  return !line.empty() && line.size() != kRowLength && !is_letter(line[0]) &&
         line.find_first_not_of(line[0]) == line.npos;
}

bool is_heading(std::string_view line) {  // "-------- Round 3 --------"
  const std::size_t rule = line.find_first_not_of(line.substr(0, 1));
  return rule != line.npos && rule >= kRowLength && !is_letter(line[0]) &&
         line.ends_with(line.substr(0, 3)) && !count_row_cells(line) &&
         std::ranges::count_if(line, is_letter) > 2 && line.substr(rule).starts_with(' ');
}

bool may_hold_cells(std::string_view line) {
  line = trim(line);
  return !is_square_at(line, 0) && !is_rule(line) && !is_heading(line);
}

// Where a word begins that is all the cells of a board, give or take a few mistakes.
std::optional<std::size_t> find_word_of_cells(std::string_view line) {
  constexpr std::size_t kMostMistakes = 4;
  constexpr std::size_t kLongestLead = 200;
  for (std::size_t at = 0; at < std::min(line.size(), kLongestLead);) {
    const std::size_t end = std::min(line.find_first_of(" \t,;:=|\"", at), line.size());
    const std::string_view word = line.substr(at, end - at);
    const std::size_t cells =
        std::ranges::count_if(word, [](char c) { return is_cell(mark_of(c)); });
    if (cells + kMostMistakes >= std::max<std::size_t>(word.size(), kSquareCount) &&
        std::ranges::any_of(word, is_letter)) {
      return at;
    }
    at = end + 1;
  }
  return std::nullopt;
}

std::optional<Color> side_on_line(std::string_view line, const Cells& cells) {
  const std::optional<Color> side = parse_side(line, cells.has_zeros);
  return side ? side : find_side(line);
}

// Blank lines may stand before the side, and so may a few words right under the board.
std::optional<Color> take_side_below(Page& page, const Cells& cells) {
  constexpr int kMostLinesOfWords = 3;
  int lines_of_words = 0;
  for (bool after_gap = false; const auto next = page.input.peek_line(); page.take_line()) {
    const std::string line(*next);
    if (begins_other_form(page, line)) {
      break;
    }
    if (const std::optional<Color> side = side_on_line(line, cells)) {
      page.take_line();
      return side;
    }
    const bool is_gap = count_row_cells(line) == 0;
    if (!is_gap &&
        (after_gap || ++lines_of_words > kMostLinesOfWords || !is_blank_list(scan_line(line)))) {
      break;
    }
    after_gap = after_gap || trim(line).empty();
  }
  return std::nullopt;
}

// Consumes a side to move that stands right under the board, and checks that it agrees with `side`.
// The line is left alone if it may belong to what follows it.
void check_side_below(Page& page, const Cells& cells, Color side) {
  const std::string line(page.line_ahead());
  const std::optional<Color> below = side_on_line(line, cells);
  if (!below || begins_other_form(page, line)) {
    return;
  }
  const std::size_t after = line.size() + 1;
  if (const std::string later = page.text_ahead(after);
      begins_diagram(later) || looks_like_board(later) || !trim(page.line_ahead(after)).empty()) {
    return;
  }
  page.take_line();
  if (below != side) {
    throw bad_board("the text around the board gives both Black and White to move");
  }
}

std::optional<Color> side_from_lines_around(Page& page, const Cells& cells,
                                            std::optional<Color> side) {
  if (const std::optional<Color> above = std::exchange(page.announced_side, std::nullopt); !side) {
    side = above;
  }
  if (!side) {
    return take_side_below(page, cells);
  }
  check_side_below(page, cells, *side);
  return side;
}

GameRecord finish_board(Page& page, const BoardAndRest& board, bool is_on_one_line) {
  const bool is_start = board.position == Position{};
  PartialGame partial{.record = {.game = Game(board.position)}, .lines = is_start ? 2 : 1};
  if (holds_obf_answers(board.rest)) {
    partial.record.answers = parse_obf_answers(board.rest);
  } else {
    play_after_board(partial, board.rest);
  }
  // The start on one line is how write_transcript() gives a game without moves.
  partial.is_closed = trim(board.rest).starts_with(';') || (is_on_one_line && is_start);
  return finish_game(page, std::move(partial));
}

}  // namespace

bool is_number_grid(Page& page, std::string_view line) {
  int cells = count_number_cells(line);
  std::size_t offset = line.size() + 1;
  bool has_discs = line.find_first_of("12") != line.npos;  // Zeros alone are white discs.
  while (cells >= kRowLength && cells < kSquareCount) {
    const std::string_view next = page.line_ahead(offset);
    if (count_number_cells(next) < kRowLength) {
      return false;
    }
    cells += count_number_cells(next);
    has_discs = has_discs || next.find_first_of("12") != next.npos;
    offset += next.size() + 1;
  }
  return cells >= kSquareCount && has_discs;
}

std::optional<GameRecord> refuse_number_grid(Page& page) {
  if (count_number_cells(page.take_line()) < kSquareCount) {
    while (count_number_cells(page.line_ahead()) >= kRowLength) {
      page.take_line();
    }
  }
  if (parse_side(page.line_ahead())) {
    page.take_line();
  }
  throw board_of_numbers();
}

bool is_diagram(Page& /*page*/, std::string_view line) {
  return may_hold_cells(line) && begins_diagram(line);
}

std::optional<GameRecord> read_diagram(Page& page) {
  Diagram diagram;
  diagram.add_line(page.take_line());
  while (const auto next =
             diagram.has_all_rows() ? page.input.peek_optional_line() : page.input.peek_line()) {
    const std::string line(*next);
    if ((diagram.is_empty() && is_number_grid(page, line)) || !diagram.add_line(line)) {
      break;
    }
    page.take_line();
  }
  if (diagram.is_empty()) {
    return std::nullopt;
  }
  const Position position =
      diagram.position(side_from_lines_around(page, diagram.cells(), diagram.side()));
  return finish_board(page, {position, diagram.rest()}, /*is_on_one_line=*/false);
}

bool is_board_line(Page& /*page*/, std::string_view line) {
  return may_hold_cells(line) && (looks_like_board(line) || find_word_of_cells(line));
}

// A label, or the side to move, may stand before the cells.
std::optional<GameRecord> read_board_line(Page& page) {
  const std::string line = plain_typography(page.take_line());
  const std::size_t begin = find_word_of_cells(line).value_or(0);
  std::string_view text = std::string_view(line).substr(begin);
  if (count_row_cells(text) != kSquareCount) {
    return finish_board(page, parse_leading_board(text), /*is_on_one_line=*/true);
  }
  const Cells cells = take_cells(text, kSquareCount);
  std::optional<Color> side = side_on_line(line.substr(0, begin), cells);
  if (!(side = side_from_lines_around(page, cells, side))) {
    throw board_without_side();
  }
  const Position position = Position::from_discs(cells.black, cells.white, *side);
  return finish_board(page, {position, ""}, /*is_on_one_line=*/true);
}

}  // namespace outflank::plain
