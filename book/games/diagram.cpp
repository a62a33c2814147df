#include "book/games/diagram.hpp"

#include <algorithm>

#include "book/games/scanning.hpp"
#include "book/io/text.hpp"

namespace outflank {
namespace diagram {
namespace {

using Row = Diagram::Row;

constexpr int kWidestRow = 2 * kRowLength;  // With more cells, the line is a whole board.

// Skips blanks, frames, and the brackets with which `play` marks the last move. Returns how many
// characters it skipped.
int skip_decoration(std::string_view& text) {
  constexpr std::u32string_view kDecoration = U" \t|│,\"'[]()<>\ufe0e\ufe0f";
  int skipped = 0;
  for (std::string_view rest = text;
       !rest.empty() && kDecoration.find(take_character(rest)) != kDecoration.npos; text = rest) {
    ++skipped;
  }
  return skipped;
}

std::optional<int> take_row_number(std::string_view& text) {
  std::string_view rest = text;
  skip_decoration(rest);
  if (rest.empty() || rest[0] < '1' || rest[0] > '8') {
    return std::nullopt;
  }
  text = rest.substr(rest.substr(1).starts_with(':') ? 2 : 1);
  return rest[0] - '0';
}

// "BLACK" begins with the mark of a disc, but is none.
bool begins_word(std::string_view text) {
  return std::ranges::any_of(leading(text, is_letter), [](char c) { return !is_cell(mark_of(c)); });
}

// Removes the next cell, if it stands no further off than `widest_gap`. Sets `gap` to its distance.
std::optional<char32_t> take_cell(std::string_view& text, int widest_gap, int& gap) {
  std::string_view rest = text;
  gap = skip_decoration(rest);
  if (rest.empty() || gap > widest_gap || begins_word(rest)) {
    return std::nullopt;
  }
  const char32_t character = take_character(rest);
  const char32_t cell = character == '!' ? U'-' : character;  // The hint of `play`.
  if (!is_cell(mark_of(cell))) {
    return std::nullopt;
  }
  text = rest;
  return cell;
}

// Nothing for a line without at least two cells, or with a whole board.
std::optional<Row> parse_row(std::string_view line) {
  std::string_view ahead = line;
  const int leading_cells = take_cells(ahead, kWidestRow + 1).count;
  if (leading_cells > kWidestRow) {
    return std::nullopt;
  }
  Row row{.number = take_row_number(line)};
  int widest_gap = 0;
  for (int gap = 0; row.width < kRowLength; ++row.width) {
    const std::optional<char32_t> cell = take_cell(line, static_cast<int>(line.size()), gap);
    if (!cell) {
      break;
    }
    widest_gap = row.width == 0 ? 0 : std::max(widest_gap, gap);
    row.cells += *cell;
  }
  if (row.width < 2) {
    return std::nullopt;
  }
  std::string_view after_number = line;
  const std::optional<int> closing_number = take_row_number(after_number);
  const bool closes_row =
      closing_number && (row.number ? closing_number == row.number : trim(after_number).empty());
  row.number = closes_row ? closing_number : row.number;
  row.beside = trim(closes_row ? after_number : line);
  if (leading_cells == kWidestRow) {  // Two boards side by side.
    row.width = kWidestRow;
  } else if (!find_side(row.beside)) {
    for (int gap = 0; take_cell(line, widest_gap, gap);) {
      ++row.width;
    }
  }
  return row;
}

// The first eight marks of the line, in lower case.
std::string column_letters(std::string_view line) {
  std::string letters;
  while (skip_decoration(line), !line.empty() && letters.size() < kRowLength) {
    letters += to_lower(line[0]);
    line.remove_prefix(1);
  }
  return letters;
}

bool are_column_letters(std::string_view letters) {
  return letters == "abcdefgh" || letters == "hgfedcba";
}

bool may_be_rule(const Row& row) {
  return !row.number && row.cells.find_first_not_of(row.cells[0]) == row.cells.npos;
}

bool is_blank_or_frame(std::string_view line) {
  std::string_view rest = line;
  skip_decoration(rest);
  const std::string_view marks = trim(line);
  const bool is_rule = marks.size() > kRowLength + 1 &&
                       marks.find_first_not_of("-_=") == marks.npos &&
                       marks.size() != kRowLength + 2;  // That is a row of a 10x10 board.
  return rest.empty() || is_frame_line(line) || is_rule;
}

}  // namespace
}  // namespace diagram

bool begins_diagram(std::string_view line) {
  const std::string plain = plain_typography(line);
  const std::optional<Diagram::Row> row = diagram::parse_row(plain);
  return (row && row->width >= kRowLength) ||
         diagram::are_column_letters(diagram::column_letters(plain));
}

bool Diagram::add_line(std::string_view line) {
  const std::string plain = plain_typography(line);
  if (const std::string letters = diagram::column_letters(plain);
      diagram::are_column_letters(letters)) {
    if (is_empty()) {
      rows_.clear();
    }
    has_columns_reversed_ = letters[0] == 'h';
    side_ = side_ ? side_ : find_side(plain);
    return true;
  }
  if (diagram::is_blank_or_frame(plain)) {
    return !has_all_rows() || !trim(plain).empty();
  }
  std::optional<Row> row = diagram::parse_row(plain);
  return row && add_row(std::move(*row));
}

bool Diagram::add_row(Row row) {
  const bool is_numbered = !rows_.empty() && rows_[0].number;
  if (is_numbered && diagram::may_be_rule(row) && row.beside.empty() && has_all_rows()) {
    return true;
  }
  // After eight rows, numbers or a side to move show that the board is complete. Without them a
  // ninth row is kept, so that it is reported as a mistake and not read as the start of another
  // board.
  if (has_all_rows() &&
      (is_numbered || side_ || row.width < kRowLength || std::ssize(rows_) > diagram::kWidestRow)) {
    return false;
  }
  if (is_empty() && row.width < kRowLength) {
    return false;
  }
  if (is_empty() && row.number) {
    rows_.clear();
  }
  side_ = side_ ? side_ : find_side(row.beside);
  rows_.push_back(std::move(row));
  if (rows_.size() == kRowLength && !side_) {
    take_side_from_last_row();
  }
  return true;
}

// A lone "X" or "Black" is the side only where no other row has text beside it.
void Diagram::take_side_from_last_row() {
  Row& last = rows_.back();
  if (std::any_of(rows_.begin(), rows_.end() - 1, [](const Row& row) {
        return row.beside.find_first_not_of("|\",]) ") != row.beside.npos;
      })) {
    return;
  }
  const bool has_zeros = std::ranges::any_of(
      rows_, [](const Row& row) { return row.cells.find('0') != row.cells.npos; });
  std::string_view rest = last.beside;
  diagram::skip_decoration(rest);
  if (last.width <= kRowLength + 1 && (side_ = take_side(rest, has_zeros))) {
    last.width = static_cast<int>(last.cells.size());
    rest_ = rest;
  }
}

bool Diagram::is_empty() const {
  return rows_.empty() || (rows_.size() == 1 && diagram::may_be_rule(rows_[0]));
}

bool Diagram::has_all_rows() const {
  return !rows_.empty() &&
         std::ssize(rows_) >= std::clamp(rows_[0].width, kRowLength, diagram::kWidestRow);
}

bool Diagram::is_8_by_8() const {
  return rows_.size() == kRowLength &&
         std::ranges::all_of(rows_, [](const Row& row) { return row.width == kRowLength; });
}

bool Diagram::counts_rows_down() const {
  bool fits_up = true;
  bool fits_down = true;
  for (int index = 0; index < kRowLength; ++index) {
    if (const std::optional<int> number = rows_[index].number) {
      fits_up = fits_up && number == index + 1;
      fits_down = fits_down && number == kRowLength - index;
    }
  }
  if (!fits_up && !fits_down) {
    throw bad_board("the rows of the board are numbered neither from 1 to 8 nor from 8 to 1");
  }
  return !fits_up;
}

Cells Diagram::cells() const {
  for (std::size_t index = 0; index < rows_.size(); ++index) {
    if (const int width = rows_[index].width; width != kRowLength) {
      throw bad_board("row " + std::to_string(index + 1) + " of the board has " +
                      std::to_string(width) + " cells; only 8x8 boards are read" +
                      (width == 10 ? ", not 10x10" : ""));
    }
  }
  if (rows_.size() != kRowLength) {
    throw bad_board("the board has " + std::to_string(rows_.size()) + " rows, not 8");
  }
  const bool has_rows_reversed = counts_rows_down();
  const auto drawn_at = [](int index, bool is_reversed) {
    return is_reversed ? kRowLength - 1 - index : index;
  };
  Cells cells;
  for (const Move square : Squares(kAllSquares)) {
    const Row& row = rows_[drawn_at(square / kRowLength, has_rows_reversed)];
    cells.add(row.cells[drawn_at(square % kRowLength, has_columns_reversed_)]);
  }
  return cells;
}

Position Diagram::position(std::optional<Color> side) const {
  const Cells drawn = cells();
  const Color without_passes =
      count(drawn.black | drawn.white) % 2 == 0 ? Color::kBlack : Color::kWhite;
  const Position position =
      Position::from_discs(drawn.black, drawn.white, side.value_or(without_passes));
  if (!side && !position.board.is_over()) {
    throw board_without_side();
  }
  return position;
}

}  // namespace outflank
