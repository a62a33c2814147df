// The table of plain forms. To add one, write its test and its reader in plain/, and list it here.
#include "book/games/formats/plain_text.hpp"

#include <algorithm>
#include <array>

#include "book/games/formats/plain/forms.hpp"
#include "book/games/formats/plain/move_lines.hpp"
#include "book/games/formats/records.hpp"
#include "book/io/text.hpp"
#include "engine/rules/notation.hpp"

namespace outflank {
namespace plain {
namespace {

struct Form {
  bool (*begins)(Page& page, std::string_view line);
  std::optional<GameRecord> (*read)(Page& page);
};

// The first form whose test passes reads the line. Any other line is a move list or a title.
constexpr std::array kForms{
    Form{is_table_heading, read_table_heading},      // name,moves
    Form{is_table_row, read_table_row},              // Tiger,f5d6c3d3c4
    Form{is_engine_report, skip_line},               // d6  -0.31  book  d6 c3 d3
    Form{is_link, read_link},                        // https://viewer.invalid/?kifu=f5d6
    Form{is_number_grid, refuse_number_grid},        // 0 0 0 1 2 0 0 0
    Form{is_diagram, read_diagram},                  // 4 - - - O X - - -
    Form{is_board_line, read_board_line},            // 64 cells, then X; A2:+38;
    Form{is_logistello_game, read_logistello_game},  // +f5-d6+c3: -12 10
    Form{is_labelled_row, read_labelled_row},        // Tiger=F5D6C3D3C4
    Form{is_sensei_game, read_sensei_game},          // f5d6c3, then "Round: 2" and more
};

// `line` is a copy, since a test that looks ahead may move the text.
const Form* form_of(Page& page, const std::string& line) {
  const std::string_view text = trim(line);
  if (text.empty() || (starts_comment(text) && !is_numbered_table_line(page, text))) {
    return nullptr;
  }
  const auto form =
      std::ranges::find_if(kForms, [&](const Form& each) { return each.begins(page, line); });
  return form == kForms.end() ? nullptr : &*form;
}

}  // namespace

bool begins_other_form(Page& page, const std::string& line) {
  return begins_record(trim(line)) || form_of(page, line) != nullptr;
}

std::optional<GameRecord> read_next(Page& page) {
  page.line_number = page.input.line_number();
  refuse_if_late(page);
  const Form* const form = form_of(page, std::string(page.input.peek_line().value_or("")));
  std::optional<GameRecord> record = (form != nullptr ? form->read : read_move_lines)(page);
  if (record) {
    page.announced_side.reset();
  }
  return record;
}

}  // namespace plain

std::string write_transcript(const GameRecord& record) {
  std::string moves = transcript(record.game.moves());
  if (record.game.start() == Position{} && !moves.empty()) {
    return moves;
  }
  return board_text(record.game.start()) + (moves.empty() ? "" : " ") + moves;
}

}  // namespace outflank
