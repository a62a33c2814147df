#include "engine/rules/notation.hpp"

#include <algorithm>
#include <cctype>

namespace outflank {

std::string move_name(Move move) {
  if (move == kPass) {
    return "pass";
  }
  return {static_cast<char>('a' + move % 8), static_cast<char>('1' + move / 8)};
}

std::string square_names(Bitboard squares) {
  std::string names;
  for (int column = 0; column < 8; ++column) {
    for (Move square = column; square < kSquareCount; square += 8) {
      if (contains(squares, square)) {
        names += (names.empty() ? "" : " ") + move_name(square);
      }
    }
  }
  return names;
}

std::string color_name(Color color) {
  return color == Color::kBlack ? "Black" : "White";
}

std::string board_text(const Position& position) {
  std::string text(kSquareCount, '-');
  for (const Move square : Squares(~position.board.empty_squares())) {
    text[square] = contains(position.discs(Color::kBlack), square) ? 'X' : 'O';
  }
  return text + (position.side == Color::kBlack ? " X" : " O");
}

std::string transcript(std::span<const Move> moves) {
  std::string text;
  for (const Move move : moves) {
    if (move != kPass) {
      text += move_name(move);
    }
  }
  return text;
}

std::optional<Move> parse_move(std::string_view text) {
  std::string word(text);
  std::ranges::transform(word, word.begin(), [](unsigned char c) { return std::tolower(c); });
  if (word.size() == 2 && word[0] >= 'a' && word[0] <= 'h' && word[1] >= '1' && word[1] <= '8') {
    return (word[1] - '1') * 8 + (word[0] - 'a');
  }
  if (word == "pass" || word == "pa" || word == "ps" || word == "--") {
    return kPass;
  }
  return std::nullopt;
}

}  // namespace outflank
