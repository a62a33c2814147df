#include "book/games/formats/plain/words.hpp"

#include <algorithm>
#include <string>

#include "book/io/text.hpp"

namespace outflank::plain {
namespace {

constexpr std::size_t kLongestLabel = 200;
constexpr std::string_view kFieldSeparators = ",;\t=|";

bool is_in_word(char c) {
  return is_alphanumeric(c) || (c & 0x80) != 0;
}

bool holds_any(std::string_view text, std::string_view characters) {
  return text.find_first_of(characters) != text.npos;
}

// The blanks and punctuation that end the text.
std::string_view closing_gap(std::string_view text) {
  return {std::find_if(text.rbegin(), text.rend(), is_in_word).base(), text.end()};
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

bool begins_like_square(std::string_view text) {
  return text.size() > 1 && is_letter(text[0]) && is_digit(text[1]);
}

bool begins_with_word(std::string_view text) {
  return !text.empty() && !begins_like_square(text);
}

// "x9", "cc3", or "с3" with a Cyrillic letter.
bool may_be_mistyped_square(std::string_view word) {
  constexpr int kMostCharacters = 4;
  const auto characters = std::ranges::count_if(word, [](char c) { return (c & 0xc0) != 0x80; });
  return characters <= kMostCharacters && std::ranges::any_of(word, is_digit) &&
         !std::ranges::all_of(word, is_digit);
}

bool holds_a_move(std::string_view text) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (is_square_at(text, at) && (at == 0 || !is_letter(text[at - 1]))) {
      return true;
    }
    const bool begins_word = at == 0 || !is_in_word(text[at - 1]);
    if (begins_word && may_be_mistyped_square(leading(text.substr(at), is_in_word))) {
      return true;
    }
  }
  return false;
}

// "f5" in "Ann, f5 is best" is prose, but in "Line C,f5,a note" it is a field.
bool fills_its_field(std::string_view text, const ScannedMoves& list) {
  return list.unread.empty() || list.moves.size() > 1 ||
         holds_any(closing_gap(text.substr(0, text.size() - list.unread.size())), kFieldSeparators);
}

}  // namespace

bool has_joined_squares(std::string_view text) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (is_square_at(text, at) && is_square_at(text, at + 2)) {
      return true;
    }
  }
  return false;
}

std::size_t legal_prefix(Board board, const ScannedMoves& list) {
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

bool starts_game(const ScannedMoves& list) {
  return !list.moves.empty() && legal_prefix(kStartBoard, list) == list.moves.size();
}

ScannedMoves scan_line(std::string_view line) {
  ScannedMoves list = scan_move_list(line);
  if (list.moves.size() > 1 || !begins_with_word(list.unread)) {
    return list;
  }
  if (longest_run_of_squares(list.unread) < kMovesThatMakeAGame) {
    const bool is_numbered_move = list.first_number && !list.moves.empty();
    const bool is_spoilt_game = is_square_at(trim(line), 0) && starts_game(list);
    return is_numbered_move || is_spoilt_game ? list : ScannedMoves{};
  }
  for (std::size_t at = 1; list.moves.empty() && at < std::min(line.size(), kLongestLabel); ++at) {
    if (is_square_at(line, at) && !is_alphanumeric(line[at - 1])) {
      ScannedMoves labelled = scan_move_list(line.substr(at));
      if (labelled.moves.size() >= kMovesThatMakeAGame) {
        return labelled;
      }
    }
  }
  return list;
}

bool is_blank_list(const ScannedMoves& list) {
  return list.moves.empty() && list.unread.empty();
}

std::optional<std::size_t> moves_after_label(std::string_view line, bool in_list) {
  bool label_holds_square = false;
  for (std::size_t at = 0; at < std::min(line.size(), kLongestLabel); ++at) {
    const std::string_view label = line.substr(0, at);
    const std::string_view rest = line.substr(at);
    if (!begins_like_square(rest) || (at > 0 && is_alphanumeric(label.back()))) {
      continue;
    }
    if (const ScannedMoves before = scan_move_list(label);
        !before.moves.empty() || before.unread.empty()) {
      if (is_square_at(rest, 0) || !before.moves.empty()) {
        return std::nullopt;  // Only numbers stand before these moves.
      }
      continue;
    }
    const ScannedMoves list = scan_move_list(rest);
    const std::size_t legal = legal_prefix(kStartBoard, list);
    const bool is_joined = has_joined_squares(rest.substr(0, 4));
    const bool is_field = holds_any(closing_gap(label), kFieldSeparators);
    if (is_field && (in_list || legal > 0) && (in_list || is_joined || !label_holds_square) &&
        (list.moves.empty() || fills_its_field(rest, list))) {
      return at;
    }
    if (holds_any(closing_gap(label), ":") && is_square_at(rest, 0)) {
      const bool is_game = starts_game(list) && (legal > 1 || (in_list && list.unread.empty()));
      return is_game ? std::optional(at) : std::nullopt;
    }
    if (legal > 1 || (legal == 1 && in_list && trim(rest).size() == 2)) {
      const bool is_game = (is_joined || legal == 1) && starts_game(list) && list.unread.empty();
      return is_game ? std::optional(at) : std::nullopt;
    }
    if (is_joined) {
      return std::nullopt;
    }
    label_holds_square = label_holds_square || is_square_at(rest, 0);
  }
  return std::nullopt;
}

bool has_label_field(std::string_view line) {
  const std::size_t end = line.find_first_of(kFieldSeparators);
  const std::string_view label = trim(line.substr(0, end));
  return end != line.npos && !label.empty() && !label.ends_with('.') &&
         scan_move_list(label).moves.empty();
}

bool ends_with_words(const ScannedMoves& list) {
  return begins_with_word(list.unread) && longest_run_of_squares(list.unread) < 2;
}

bool ends_with_name(std::string_view line, const ScannedMoves& list) {
  if (list.moves.empty() || !ends_with_words(list) || holds_a_move(list.unread)) {
    return false;
  }
  const std::string plain = plain_typography(line);
  const std::string_view gap =
      closing_gap(std::string_view(plain).substr(0, plain.size() - list.unread.size()));
  const std::string_view name = trim(list.unread);
  if (holds_any(gap, "(|") || (name[0] & 0x80) != 0) {
    return true;
  }
  // One or two letters are a slip such as "dx", unless they begin a field or a name like "No Cat".
  const bool is_short = leading(name, is_in_word).size() <= 2;
  const bool is_slip =
      is_short &&
      (name.size() <= 3 || (name[0] == to_lower(name[0]) && !holds_any(gap, kFieldSeparators)));
  return holds_any(gap, " \t,;=:") && !is_slip;
}

}  // namespace outflank::plain
