#include "book/games/formats/plain/move_lines.hpp"

#include <utility>

#include "book/games/board_marks.hpp"
#include "book/games/formats/plain/forms.hpp"
#include "book/games/formats/plain/words.hpp"
#include "book/io/text.hpp"

namespace outflank::plain {
namespace {

// Words may follow a game that is complete, such as the players' names.
void play_line(GameRecord& record, ScannedMoves list) {
  const std::string unread = list.unread;
  if (ends_with_words(list) &&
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

// One mistake in a game of many lines is one error, not one for each line after it.
void skip_rest_of_game(Page& page) {
  while (const std::optional<std::string_view> next = page.input.peek_optional_line()) {
    const std::string line(*next);
    const ScannedMoves list = scan_line(line);
    const bool may_be_game = list.moves.size() >= kMovesThatMakeAGame || has_label_field(line);
    if (list.moves.empty() || list.first_number == 1 || (may_be_game && starts_game(list)) ||
        begins_other_form(page, line)) {
      return;
    }
    page.take_line();
  }
}

// Looks past the next line for one that settles how the lines are laid out. True if it reads better
// as a new game, false if it reads better as more of `game`, and nothing if no line tells.
std::optional<bool> later_line_starts_game(Page& page, Game game) {
  constexpr std::size_t kLookAheadBytes = 2048;
  const std::size_t begin = page.input.peek_line()->size() + 1;
  for (std::size_t offset = begin; offset < begin + kLookAheadBytes;) {
    const std::optional<std::string_view> line = page.input.peek_optional_line(offset);
    if (!line) {
      break;
    }
    offset += line->size() + 1;
    const ScannedMoves list = scan_line(*line);
    const std::size_t going_on = legal_prefix(game.position().board, list);
    const std::size_t anew = legal_prefix(kStartBoard, list);
    if (going_on != anew || going_on < list.moves.size()) {
      return anew > going_on;
    }
    play_move_list(game, {.moves = list.moves});
  }
  return std::nullopt;
}

// Whether the line after `line` has the next number, and cannot be part of the same game.
bool has_numbered_game_below(Page& page, Game game, std::string_view line,
                             const ScannedMoves& list) {
  play_move_list(game, {.moves = list.moves});
  const ScannedMoves below = scan_line(page.text_ahead(line.size() + 1));
  return below.first_number == *list.first_number + 1 && starts_game(below) &&
         legal_prefix(game.position().board, below) < below.moves.size();
}

// "2,f5f6" is the second game of a list, unless it reads better as the second line of one game.
bool is_next_row(Page& page, const PartialGame& partial, std::string_view line,
                 const ScannedMoves& list) {
  if (partial.lines > 1 || !starts_game(list)) {
    return false;
  }
  const Game& game = partial.record.game;
  const int played = static_cast<int>(game.moves().size());
  const bool number_follows =
      list.first_number == played + 1 || list.first_number == played / 2 + 1;
  const bool may_go_on =
      number_follows && legal_prefix(game.position().board, list) == list.moves.size();
  if (may_go_on && has_numbered_game_below(page, game, line, list)) {
    return true;
  }
  const bool looks_like_list =
      partial.is_joined || has_joined_squares(line) || page.has_one_game_a_line;
  if (has_label_field(line)) {
    return looks_like_list || !may_go_on;
  }
  return list.first_number && partial.is_numbered && looks_like_list && !may_go_on;
}

// The rules nearly always tell whether a line goes on with the game or begins another. Where they
// allow both or neither, numbering, blank lines and the lines around it decide.
bool continues(Page& page, const PartialGame& partial, const ScannedMoves& list, bool after_gap) {
  const Game& game = partial.record.game;
  if (game.position().board.is_over() && list.moves != std::vector{kPass}) {
    return partial.lines > 1 && partial.is_numbered && list.first_number > 1;
  }
  if (list.first_number == 1 && !game.moves().empty() &&
      (game.moves().size() > 1 || !partial.is_numbered)) {
    return false;
  }
  const std::size_t going_on = legal_prefix(game.position().board, list);
  const std::size_t anew = legal_prefix(kStartBoard, list);
  if (going_on > anew || (anew > going_on && anew >= kMovesThatMakeAGame)) {
    return going_on > anew;
  }
  if (partial.is_numbered && list.first_number > 1) {
    return true;
  }
  if (partial.lines > 1 && !after_gap) {
    return true;
  }
  if (anew > going_on || page.has_one_game_a_line || game.start() != Position{}) {
    return false;
  }
  if (going_on == 0 || going_on < list.moves.size()) {
    return !after_gap && later_line_starts_game(page, game) == false;
  }
  Game longer = game;
  play_move_list(longer, {.moves = list.moves});
  if (const std::optional<bool> starts = later_line_starts_game(page, longer);
      starts || after_gap) {
    return starts == false;
  }
  page.take_line_of_game();
  throw Error(ErrorCode::kAmbiguous,
              "this line is ambiguous: it may go on with the game above or begin another; join "
              "the lines, or put a blank line between games");
}

// The next line, or nothing if the input pauses after what may be a whole game. The program that
// writes to us may then be waiting for our answer.
std::optional<std::string> next_line_of_game(Page& page, const PartialGame& partial,
                                             bool after_gap) {
  const Game& game = partial.record.game;
  const bool begins_numbered_lines =
      partial.is_numbered && !partial.is_row && game.moves().size() <= 2;
  const bool may_be_whole = (partial.lines == 1 && !begins_numbered_lines) || after_gap ||
                            game.moves().empty() || game.position().board.is_over();
  const std::optional<std::string_view> line =
      may_be_whole ? page.input.peek_optional_line() : page.input.peek_line();
  if (!line && page.input.is_paused()) {
    page.paused_game = PausedGame{partial, after_gap, page.input.line_number()};
  }
  return line ? std::optional<std::string>(*line) : std::nullopt;
}

// Whether finish_game() would have added `line` to the paused game, had it come in time.
bool changes_paused_game(Page& page, const PausedGame& paused, const std::string& line) {
  const PartialGame& partial = paused.partial;
  const bool after_gap = paused.after_gap || page.input.line_number() > paused.next_line_number;
  if (begins_other_form(page, line)) {
    return false;
  }
  const ScannedMoves list = scan_line(line);
  if (is_blank_list(list)) {
    return !after_gap && (list.result || has_sensei_labels(page, 0));
  }
  if (!is_next_row(page, partial, line, list) && continues(page, partial, list, after_gap)) {
    return true;
  }
  page.has_one_game_a_line = partial.lines == 1;
  return false;
}

GameRecord read_game_from(Page& page, std::string_view line, ScannedMoves list) {
  page.has_move_lists = true;
  const bool is_named = ends_with_name(line, list);
  if (is_named) {
    list.unread.clear();
  }
  PartialGame partial{.is_numbered = list.first_number.has_value(),
                      .is_joined = has_joined_squares(line),
                      .is_row = has_label_field(line) && has_joined_squares(line),
                      .is_closed = list.result || is_named};
  try {
    play_line(partial.record, list);
  } catch (const Error&) {
    if (partial.is_numbered && !partial.is_row) {
      skip_rest_of_game(page);
    }
    throw;
  }
  return finish_game(page, std::move(partial));
}

void note_announced_side(Page& page, std::string_view title) {
  if (const std::optional<Color> side = parse_side(title, /*zero_is_white=*/false)) {
    page.announced_side = side;
    page.is_announced_in_prose = false;
  } else if (const std::optional<Color> in_prose = find_side(title);
             in_prose || (page.is_announced_in_prose && !trim(title).empty())) {
    page.announced_side = in_prose;
    page.is_announced_in_prose = true;
  }
}

}  // namespace

void play_after_board(PartialGame& partial, std::string_view text) {
  play_line(partial.record, scan_move_list(text));
  if (partial.record.game.moves().empty()) {
    partial.record.result.reset();  // A number after a bare board is somebody's score of it.
  }
}

GameRecord finish_game(Page& page, PartialGame partial) {
  bool after_gap = false;
  while (!partial.is_closed) {
    const std::optional<std::string> line = next_line_of_game(page, partial, after_gap);
    if (!line || begins_other_form(page, *line)) {
      break;
    }
    const ScannedMoves list = scan_line(*line);
    if (is_blank_list(list)) {
      if (!list.result && (parse_side(*line) || find_side(*line))) {
        break;
      }
      partial.is_closed = list.result && !after_gap;
      partial.record.result = partial.is_closed ? list.result : std::nullopt;
      after_gap = true;
      page.take_line();
      continue;
    }
    if (is_next_row(page, partial, *line, list) || !continues(page, partial, list, after_gap)) {
      page.has_one_game_a_line = partial.lines == 1;
      break;
    }
    page.take_line_of_game();
    ++partial.lines;
    after_gap = false;
    partial.is_closed = list.result.has_value();
    try {
      play_line(partial.record, list);
    } catch (const Error&) {
      skip_rest_of_game(page);
      throw;
    }
  }
  return std::move(partial.record);
}

void refuse_if_late(Page& page) {
  const std::optional<PausedGame> paused = std::exchange(page.paused_game, std::nullopt);
  if (paused && changes_paused_game(page, *paused, std::string(*page.input.peek_line()))) {
    page.take_line_of_game();
    skip_rest_of_game(page);
    throw Error(ErrorCode::kAmbiguous,
                "this line goes on with the game above, which was taken as whole when the "
                "input paused; send the lines together, or join them");
  }
}

// "Board 2, D3" above a list of moves is its title, and no game of one move.
bool is_labelled_row(Page& page, std::string_view line) {
  const std::string plain = plain_typography(line);
  const std::optional<std::size_t> begin = moves_after_label(plain, page.in_labelled_list);
  if (!begin || page.in_labelled_list || scan_move_list(plain.substr(*begin)).moves.size() > 1) {
    return begin.has_value();
  }
  const std::string later = page.text_ahead(line.size() + 1);
  return scan_move_list(later).moves.empty() || has_label_field(later);
}

std::optional<GameRecord> read_labelled_row(Page& page) {
  const std::string line = plain_typography(page.take_line());
  const std::string moves = line.substr(moves_after_label(line, page.in_labelled_list).value());
  page.has_one_game_a_line = page.has_one_game_a_line || page.in_labelled_list;
  page.in_labelled_list = true;
  return read_game_from(page, moves, scan_move_list(moves));
}

std::optional<GameRecord> read_move_lines(Page& page) {
  const std::string line = page.take_line();
  const ScannedMoves list = scan_line(line);
  if (is_blank_list(list)) {
    note_announced_side(page, line);
    return std::nullopt;
  }
  page.in_labelled_list = has_label_field(line) && !list.first_number;
  return read_game_from(page, line, list);
}

}  // namespace outflank::plain
