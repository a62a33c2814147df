// Each plain form has a test and a reader. A test gets the next line, may look further ahead, and
// consumes nothing. A reader consumes at least that line, even if it then throws Error.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "book/games/formats/plain/page.hpp"

namespace outflank::plain {

// tables.cpp
bool is_table_heading(Page& page, std::string_view line);
std::optional<GameRecord> read_table_heading(Page& page);
bool is_table_row(Page& page, std::string_view line);
std::optional<GameRecord> read_table_row(Page& page);
// "#,name,moves" and "#1,Tiger,f5d6" only look like comments.
bool is_numbered_table_line(Page& page, std::string_view line);

// links.cpp
bool is_link(Page& page, std::string_view line);
std::optional<GameRecord> read_link(Page& page);

// boards.cpp
bool is_number_grid(Page& page, std::string_view line);
std::optional<GameRecord> refuse_number_grid(Page& page);
bool is_diagram(Page& page, std::string_view line);
std::optional<GameRecord> read_diagram(Page& page);
bool is_board_line(Page& page, std::string_view line);
std::optional<GameRecord> read_board_line(Page& page);

// programs.cpp
bool is_engine_report(Page& page, std::string_view line);
std::optional<GameRecord> skip_line(Page& page);
bool is_logistello_game(Page& page, std::string_view line);
std::optional<GameRecord> read_logistello_game(Page& page);
bool has_sensei_labels(Page& page, std::size_t offset);  // From the line that begins there.
bool is_sensei_game(Page& page, std::string_view line);
std::optional<GameRecord> read_sensei_game(Page& page);

// move_lines.cpp
bool is_labelled_row(Page& page, std::string_view line);
std::optional<GameRecord> read_labelled_row(Page& page);
std::optional<GameRecord> read_move_lines(Page& page);  // Or a title.

// Whether `line`, which is the next one, begins anything but a move list or a title.
bool begins_other_form(Page& page, const std::string& line);

}  // namespace outflank::plain
