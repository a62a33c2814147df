// A board drawn in eight rows, with or without coordinates and text beside them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "book/games/board_marks.hpp"

namespace outflank {

// Whether the line is a row of cells or the letters of the columns.
bool begins_diagram(std::string_view line);

class Diagram {
 public:
  // False, and nothing changes, if the line is no part of the drawing.
  bool add_line(std::string_view line);

  bool is_empty() const;  // No rows so far, or only a rule that looks like one.
  bool has_all_rows() const;
  bool is_8_by_8() const;

  // Row numbers and column letters decide which way up it is. Throws Error kBadBoard.
  Cells cells() const;
  // Throws as cells() does, or if there is no side and the game is not over.
  Position position(std::optional<Color> side) const;
  // As the text beside the rows gives it, if it does.
  std::optional<Color> side() const { return side_; }
  // Moves or known scores after a side that ends the last row.
  const std::string& rest() const { return rest_; }

  struct Row {
    std::optional<int> number{};
    std::u32string cells{};  // The first eight.
    int width = 0;
    std::string beside{};
  };

 private:
  bool add_row(Row row);
  void take_side_from_last_row();
  bool counts_rows_down() const;

  std::vector<Row> rows_;
  bool has_columns_reversed_ = false;
  std::optional<Color> side_;
  std::string rest_;
};

}  // namespace outflank
