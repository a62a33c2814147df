#include "book/games/board_marks.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <vector>

#include "book/games/scanning.hpp"
#include "book/io/text.hpp"

namespace outflank {
namespace marks {
namespace {

// Phrases are in the words that words_of() gives, and @ stands for a colour.
constexpr std::array<std::string_view, 12> kSidePhrases{
    "@ to move",   "@ to play", "@ s turn", "@ turn",     "@ s move", "@ player s turn",
    "@ must pass", "@ 番",      "@ の 番",  "@ の 手 番", "@ 先",     "@ 手 番"};
// These are tried only if none of the above is found, because "White to move: Black is ahead" holds
// a phrase of each kind.
constexpr std::array<std::string_view, 6> kLabelledSidePhrases{
    "to move : @", "to play : @", "turn : @", "next : @", "side : @", "手 番 : @"};

// Runs of letters and digits in lower case, and each colon, star or character outside ASCII.
std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words;
  for (bool in_word = false; !text.empty();) {
    const char first = text[0];
    const char32_t character = take_character(text);
    const bool is_word_part = is_alphanumeric(first);
    if (is_word_part && in_word) {
      words.back() += to_lower(first);
    } else if (is_word_part || first == ':' || first == '*' || character >= 0x80) {
      append_utf8(words.emplace_back(), is_word_part ? to_lower(first) : character);
    }
    in_word = is_word_part;
  }
  return words;
}

std::optional<Color> colour_named(std::string_view word) {
  if (word == "black" || word == "x" || word == "*" || word == "●" || word == "黒" ||
      word == "黑") {
    return Color::kBlack;
  }
  if (word == "white" || word == "o" || word == "○" || word == "白") {
    return Color::kWhite;
  }
  return std::nullopt;
}

std::optional<Color> colour_in_phrase(std::span<const std::string> words, std::string_view phrase) {
  std::optional<Color> colour;
  for (; !phrase.empty(); words = words.subspan(1)) {
    const std::string_view wanted = take_field(phrase, ' ');
    if (words.empty() || (wanted == "@" ? !colour_named(words[0]) : wanted != words[0])) {
      return std::nullopt;
    }
    colour = wanted == "@" ? colour_named(words[0]) : colour;
  }
  return colour;
}

std::vector<Color> colours_in_phrases(std::span<const std::string> words,
                                      std::span<const std::string_view> phrases) {
  std::vector<Color> colours;
  for (; !words.empty(); words = words.subspan(1)) {
    for (const std::string_view phrase : phrases) {
      if (const std::optional<Color> colour = colour_in_phrase(words, phrase)) {
        colours.push_back(*colour);
      }
    }
  }
  return colours;
}

// One for "2", "-1" or "1.0"; eight for "00012000"; none for any other word.
int number_cells_in(std::string_view word) {
  if (word.size() >= kRowLength && word.find_first_not_of("012") == word.npos) {
    return static_cast<int>(word.size());
  }
  word.remove_prefix(word.starts_with('-') || word.starts_with('+') ? 1 : 0);
  const bool is_one_digit = !word.empty() && is_digit(word[0]) &&
                            (word.size() == 1 || word.substr(1) == "." || word.substr(1) == ".0");
  return is_one_digit ? 1 : 0;
}

}  // namespace
}  // namespace marks

Mark mark_of(char32_t character) {
  const auto among = [character](std::u32string_view set) {
    return set.find(character) != set.npos;
  };
  if (among(U"-._·・･□")) {
    return Mark::kEmpty;
  }
  if (among(U"Xx*Bb●⚫")) {
    return Mark::kBlack;
  }
  if (among(U"Oo0Ww○◯〇⚪")) {
    return Mark::kWhite;
  }
  return among(U" \t\r\n|,/\"12345678│\ufe0e\ufe0f") ? Mark::kFrame : Mark::kUnknown;
}

void Cells::add(char32_t cell) {
  if (const Mark mark = mark_of(cell); mark != Mark::kEmpty && count < kSquareCount) {
    (mark == Mark::kBlack ? black : white) |= bit(count);
    has_zeros = has_zeros || cell == '0';
  }
  ++count;
}

Cells take_cells(std::string_view& text, int most) {
  Cells cells;
  for (bool line_start = true; cells.count < most && !text.empty();) {
    if (const auto line = line_start ? text.substr(0, text.find('\n')) : ""; is_frame_line(line)) {
      text.remove_prefix(line.size());
      continue;
    }
    line_start = text[0] == '\n';
    std::string_view rest = text;
    const char32_t character = take_character(rest);
    const Mark mark = mark_of(character);
    if (mark == Mark::kUnknown) {
      break;
    }
    if (is_cell(mark)) {
      cells.add(character);
    }
    text = rest;
  }
  return cells;
}

bool is_frame_line(std::string_view line) {
  std::string marks;
  for (const char c : line) {
    if (!is_blank(c) && c != '|' && c != ',') {
      marks += to_lower(c);
    }
  }
  return marks == "abcdefgh" ||
         (marks.find('+') != marks.npos && marks.find_first_not_of("+-") == marks.npos);
}

std::optional<Color> take_side(std::string_view& text, bool zero_is_white) {
  constexpr std::array<std::string_view, 8> kPadding{"to",   "move", "moves", "play",
                                                     "side", "turn", "next",  "s"};
  std::optional<Color> side;
  for (std::string_view rest = text; !(rest = trim(rest)).empty();) {
    const std::string word = lower_case(leading(rest, is_letter));
    const bool is_square = word.size() == 1 && rest.size() > 1 && is_digit(rest[1]);
    const bool is_score = rest[0] == '0' && (!zero_is_white || rest.starts_with("0."));
    if (rest[0] == ':' || rest[0] == '\'' || std::ranges::count(kPadding, word) != 0) {
      rest.remove_prefix(std::max<std::size_t>(word.size(), 1));
    } else if (side || is_square || is_score) {
      break;
    } else if (word == "black" || word == "white") {
      side = word == "black" ? Color::kBlack : Color::kWhite;
      rest.remove_prefix(word.size());
    } else if (const Mark mark = mark_of(take_character(rest));
               mark <= Mark::kWhite && word.size() <= 1) {
      side = mark == Mark::kBlack ? Color::kBlack : Color::kWhite;
    } else {
      break;
    }
    text = side ? rest : text;
  }
  return side;
}

std::optional<Color> parse_side(std::string_view text, bool zero_is_white) {
  const std::string plain = plain_typography(text);
  std::string_view rest = plain;
  const std::optional<Color> side = take_side(rest, zero_is_white);
  return rest.find_first_not_of(" \t.;") == rest.npos ? side : std::nullopt;
}

std::optional<Color> find_side(std::string_view text) {
  constexpr std::size_t kReach = 400;
  const std::vector<std::string> words = marks::words_of(plain_typography(text.substr(0, kReach)));
  std::vector<Color> colours = marks::colours_in_phrases(words, marks::kSidePhrases);
  if (colours.empty()) {
    colours = marks::colours_in_phrases(words, marks::kLabelledSidePhrases);
  }
  if (colours.empty() || std::ranges::count(colours, other(colours[0])) != 0) {
    return std::nullopt;
  }
  return colours[0];
}

int count_number_cells(std::string_view text) {
  constexpr std::string_view kSeparators = " \t\n,;|[](){}";
  constexpr std::size_t kLongestLead = 40;  // Such as "board = np.array(".
  if (const std::size_t list = text.substr(0, kLongestLead).find('['); list != text.npos) {
    text.remove_prefix(list);
  }
  int count = 0;
  while (!text.empty()) {
    const std::string_view word = text.substr(0, text.find_first_of(kSeparators));
    if (!word.empty() && marks::number_cells_in(word) == 0) {
      break;
    }
    count += marks::number_cells_in(word);
    text.remove_prefix(std::max<std::size_t>(word.size(), 1));
  }
  return count;
}

Error bad_board(const std::string& cause) {
  return {ErrorCode::kBadBoard, cause};
}

Error board_of_numbers() {
  return bad_board(
      "the cells are numbers, and programs disagree about their colours; a cell must be X, O or -");
}

Error board_without_side() {
  return bad_board("the board does not say who is to move: add X or O after its 64 cells");
}

}  // namespace outflank
