#include "book/formats/plain_text.hpp"

#include <algorithm>
#include <utility>

#include "book/board_text.hpp"
#include "book/formats/obf.hpp"
#include "book/formats/records.hpp"
#include "book/io/text.hpp"
#include "engine/error.hpp"
#include "engine/notation.hpp"

namespace outflank {
namespace plain_text {
namespace {

constexpr int kRows = 8;
constexpr std::size_t kLookAheadBytes = 2048;
constexpr std::size_t kLongestLabel = 200;
constexpr std::size_t kMovesThatMakeAGame = 3;  // A title can have fewer squares by chance.

bool is_square_at(std::string_view text, std::size_t at) {
  return at + 1 < text.size() && text[at + 1] >= '1' && text[at + 1] <= '8' &&
         to_lower(text[at]) >= 'a' && to_lower(text[at]) <= 'h';
}

// The most squares that follow one another with no word between them.
std::size_t longest_run_of_squares(std::string_view text) {
  std::size_t longest = 0;
  for (std::size_t at = 0, run = 0; at < text.size(); ++at) {
    if (is_square_at(text, at)) {
      longest = std::max(longest, ++run);
    } else if (is_letter(text[at])) {
      run = 0;
    }
  }
  return longest;
}

bool begins_with_word(std::string_view text) {
  return !text.empty() && !(text.size() > 1 && is_letter(text[0]) && is_digit(text[1]));
}

// How many moves of the list can be played.
std::size_t legal_prefix(Board board, const MoveList& list) {
  std::size_t played = 0;
  for (const Move move : list.moves) {
    if (move != kPass && !board.is_legal(move) && board.must_pass()) {
      board = board.passed();
    }
    if (!board.is_legal(move) && !(move == kPass && board.is_over())) {
      break;
    }
    board = board.after(move);
    ++played;
  }
  return played;
}

bool starts_game(const MoveList& list) {
  return !list.moves.empty() && legal_prefix(kStartBoard, list) == list.moves.size();
}

// The moves on a line, after any label such as "Game 3:". None on a title line.
MoveList scan_line(std::string_view line) {
  MoveList list = scan_move_list(line);
  if (list.moves.size() > 1 || !begins_with_word(list.unread)) {
    return list;
  }
  if (longest_run_of_squares(list.unread) < kMovesThatMakeAGame) {
    const bool is_numbered_move = list.first_number && !list.moves.empty();
    const bool is_spoilt_game = is_square_at(trim(line), 0) && starts_game(list);
    return is_numbered_move || is_spoilt_game ? list : MoveList{};
  }
  for (std::size_t at = 1; list.moves.empty() && at < std::min(line.size(), kLongestLabel); ++at) {
    if (is_square_at(line, at) && !is_letter(line[at - 1]) && !is_digit(line[at - 1])) {
      MoveList labelled = scan_move_list(line.substr(at));
      if (labelled.moves.size() >= kMovesThatMakeAGame) {
        return labelled;
      }
    }
  }
  return list;
}

bool is_blank_list(const MoveList& list) {
  return list.moves.empty() && list.unread.empty();
}

// A row of dashes or stars under a title.
bool is_rule(std::string_view line) {
  return !line.empty() && line.size() != kRows && !is_letter(line[0]) &&
         line.find_first_not_of(line[0]) == line.npos;
}

bool is_heading(std::string_view line) {  // "-------- Round 3 --------"
  const std::size_t rule = line.find_first_not_of(line.substr(0, 1));
  return rule != line.npos && rule >= kRows && !is_letter(line[0]) &&
         line.ends_with(line.substr(0, 3)) && !count_row_cells(line) &&
         std::ranges::count_if(line, is_letter) > 2 && line.substr(rule).starts_with(' ');
}

bool begins_board(std::string_view line) {
  line = trim(line);
  return !line.empty() && !starts_comment(line) && !is_square_at(line, 0) && !is_rule(line) &&
         looks_like_board(line) && !is_heading(line);
}

// Words may follow a game that is complete, such as the players' names.
void play_line(GameRecord& record, MoveList list) {
  const std::string unread = list.unread;
  if (begins_with_word(unread) && longest_run_of_squares(unread) < 2 &&
      legal_prefix(record.game.position().board, list) == list.moves.size()) {
    list.unread.clear();
    play_move_list(record.game, list);
    if (!list.result && !record.game.position().board.is_over()) {
      play_move_list(record.game, {.unread = unread});
    }
  } else {
    play_move_list(record.game, list);
  }
  record.result = list.result;
}

}  // namespace
}  // namespace plain_text

std::optional<GameRecord> PlainTextReader::read() {
  line_number_ = input_.line_number();
  Draft draft;
  if (plain_text::begins_board(input_.peek_line().value_or(""))) {
    draft = read_board();
    if (draft.lines == 0) {
      return std::nullopt;
    }
  } else {
    const std::string line = input_.read_line().value_or("");
    const MoveList list = plain_text::scan_line(line);
    if (plain_text::is_blank_list(list)) {
      if (const std::optional<Color> side = parse_side(line)) {
        announced_side_ = side;
      }
      return std::nullopt;
    }
    draft.numbered = list.first_number.has_value();
    draft.closed = list.result.has_value();
    try {
      plain_text::play_line(draft.record, list);
    } catch (const InputError&) {
      if (draft.numbered) {
        skip_rest_of_game();
      }
      throw;
    }
  }
  announced_side_.reset();
  const std::size_t first_line = line_number_;
  read_continuation(draft);
  line_number_ = first_line;
  return std::move(draft.record);
}

// A draft of no lines means that this was a rule of eight dashes and no board.
PlainTextReader::Draft PlainTextReader::read_board() {
  const int width = count_row_cells(*input_.peek_line()).value_or(kSquareCount);
  const bool in_rows = width <= 2 * plain_text::kRows;
  std::string text = in_rows ? take_rows() : *input_.read_line();
  if (text.empty()) {
    return {.lines = 0};
  }
  if (count_row_cells(text) == kSquareCount) {
    text += '\n' + take_side_line();
  }
  const BoardAndRest board = parse_leading_board(text);
  Draft draft{.record = {.game = Game(board.position)}};
  if (trim(board.rest).starts_with(';')) {
    draft.record.answers = parse_obf_answers(board.rest);
    draft.closed = true;
  } else {
    plain_text::play_line(draft.record, scan_move_list(board.rest));
    // As write_transcript() gives a game without moves.
    draft.closed = !in_rows && board.position == Position{};
  }
  draft.lines = board.position == Position{} ? 2 : 1;
  return draft;
}

std::string PlainTextReader::take_rows() {
  std::string text;
  std::vector<int> widths;
  for (std::optional<std::string_view> line; (line = input_.peek_line());) {
    const std::optional<int> cells = count_row_cells(*line);
    const bool is_full = widths.size() >= static_cast<std::size_t>(widths.empty() ? 1 : widths[0]);
    if (is_full || (cells ? *cells == 1 : !looks_like_board(*line))) {
      break;
    }
    if (cells != 0) {
      widths.push_back(cells.value_or(plain_text::kRows));
      text.append(*line) += '\n';
    }
    input_.read_line();
  }
  if (widths.size() == 1 && trim(text).find_first_not_of(text[0]) == text.npos) {
    return "";
  }
  for (std::size_t row = 0; row < widths.size(); ++row) {
    const bool ends_with_side =
        row + 1 == plain_text::kRows && widths[row] == plain_text::kRows + 1;
    if (widths[row] != plain_text::kRows && !ends_with_side) {
      throw InputError("bad_board", "row " + std::to_string(row + 1) + " of the board has " +
                                        std::to_string(widths[row]) +
                                        " cells; only 8x8 boards are read" +
                                        (widths[row] == 10 ? ", not 10x10" : ""));
    }
  }
  if (widths.size() != plain_text::kRows) {
    throw InputError("bad_board",
                     "the board has " + std::to_string(widths.size()) + " rows, not 8");
  }
  return text;
}

std::string PlainTextReader::take_side_line() {
  for (std::optional<std::string_view> line; !announced_side_ && (line = input_.peek_line());) {
    announced_side_ = parse_side(*line);
    if (!announced_side_ && count_row_cells(*line) != 0) {
      break;
    }
    input_.read_line();
  }
  if (!announced_side_) {
    throw InputError("bad_board",
                     "the board does not say who is to move: add X or O after its 64 cells");
  }
  return color_name(*std::exchange(announced_side_, std::nullopt));
}

void PlainTextReader::read_continuation(Draft& draft) {
  bool after_gap = false;
  for (std::optional<std::string_view> line; !draft.closed && (line = input_.peek_line());) {
    if (begins_record(trim(*line)) || plain_text::begins_board(*line) || parse_side(*line)) {
      return;
    }
    const MoveList list = plain_text::scan_line(*line);
    if (plain_text::is_blank_list(list)) {
      draft.closed = list.result && !after_gap;
      draft.record.result = draft.closed ? list.result : std::nullopt;
      after_gap = true;
      input_.read_line();
      continue;
    }
    if (!continues(draft, list, after_gap)) {
      one_game_a_line_ = draft.lines == 1;
      return;
    }
    line_number_ = input_.line_number();
    input_.read_line();
    ++draft.lines;
    after_gap = false;
    draft.closed = list.result.has_value();
    try {
      plain_text::play_line(draft.record, list);
    } catch (const InputError&) {
      skip_rest_of_game();
      throw;
    }
  }
}

// The rules nearly always tell whether a line goes on with the game or begins another. Where they
// allow both or neither, numbering, blank lines and the lines around it decide.
bool PlainTextReader::continues(const Draft& draft, const MoveList& list, bool after_gap) {
  const Game& game = draft.record.game;
  if (game.position().board.is_over() && list.moves != std::vector{kPass}) {
    return draft.lines > 1 && draft.numbered && list.first_number > 1;
  }
  if (list.first_number == 1 && !game.moves().empty() &&
      (game.moves().size() > 1 || !draft.numbered)) {
    return false;
  }
  const std::size_t going_on = plain_text::legal_prefix(game.position().board, list);
  const std::size_t anew = plain_text::legal_prefix(kStartBoard, list);
  if (going_on > anew || (anew > going_on && anew >= plain_text::kMovesThatMakeAGame)) {
    return going_on > anew;
  }
  if (draft.numbered && list.first_number > 1) {
    return true;
  }
  if (draft.lines > 1 && !after_gap) {
    return true;
  }
  if (anew > going_on || one_game_a_line_ || game.start() != Position{}) {
    return false;
  }
  if (going_on == 0 || going_on < list.moves.size()) {
    return !after_gap && next_line_starts_game(game) == false;
  }
  Game longer = game;
  play_move_list(longer, {.moves = list.moves});
  if (const std::optional<bool> starts = next_line_starts_game(longer); starts || after_gap) {
    return starts == false;
  }
  line_number_ = input_.line_number();
  input_.read_line();
  throw InputError(
      "ambiguous",
      "this line is ambiguous: it may go on with the game above or begin another; join "
      "the lines, or put a blank line between games");
}

// Looks past the next line, for one that can only begin a game or cannot begin one.
std::optional<bool> PlainTextReader::next_line_starts_game(Game game) {
  std::string_view ahead = input_.peek(input_.peek_line()->size() + plain_text::kLookAheadBytes);
  for (std::size_t end = 0; (end = ahead.find('\n')) != ahead.npos;) {
    ahead.remove_prefix(end + 1);
    const MoveList list = plain_text::scan_line(ahead.substr(0, ahead.find('\n')));
    if (list.moves.empty()) {
      continue;
    }
    const std::size_t going_on = plain_text::legal_prefix(game.position().board, list);
    const std::size_t anew = plain_text::legal_prefix(kStartBoard, list);
    if (going_on != anew || going_on < list.moves.size()) {
      return anew > going_on;
    }
    play_move_list(game, {.moves = list.moves});
  }
  return std::nullopt;
}

// One mistake in a game of many lines is one error, not one for each line after it.
void PlainTextReader::skip_rest_of_game() {
  for (std::optional<std::string_view> line; (line = input_.peek_line()); input_.read_line()) {
    const MoveList list = plain_text::scan_line(*line);
    const bool is_long = list.moves.size() >= plain_text::kMovesThatMakeAGame;
    if (list.moves.empty() || list.first_number == 1 ||
        (is_long && plain_text::starts_game(list))) {
      return;
    }
  }
}

std::string write_transcript(const GameRecord& record) {
  std::string moves = transcript(record.game.moves());
  if (record.game.start() == Position{} && !moves.empty()) {
    return moves;
  }
  return board_text(record.game.start()) + (moves.empty() ? "" : " ") + moves;
}

}  // namespace outflank
