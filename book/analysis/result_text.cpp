#include "book/analysis/result_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/rules/notation.hpp"

namespace outflank {

std::string_view kind_name(ScoreKind kind) {
  constexpr std::array<std::string_view, 4> kNames{"book", "estimate", "wld", "exact"};
  return kNames.at(static_cast<std::size_t>(kind));
}

double rounded_score(const Line& line) {
  const double hundredths = std::round(line.score * 100);
  if (hundredths != 0) {
    return hundredths / 100;
  }
  return line.kind == ScoreKind::kWld && line.score != 0 ? std::copysign(0.01, line.score) : 0;
}

std::vector<std::string> move_names(std::span<const Move> moves) {
  std::vector<std::string> names(moves.size());
  std::ranges::transform(moves, names.begin(), move_name);
  return names;
}

std::string line_names(std::span<const Move> moves, std::string_view separator) {
  return fmt::format("{}", fmt::join(move_names(moves), separator));
}

std::string board_drawing(const Position& position) {
  const std::string cells = board_text(position);
  const Bitboard legal = position.board.legal_moves();
  std::string drawing = "  a b c d e f g h\n";
  for (int row = 0; row < 8; ++row) {
    drawing += std::to_string(row + 1);
    for (Move square = 8 * row; square < 8 * row + 8; ++square) {
      drawing += {' ', contains(legal, square) ? '.' : cells[square]};
    }
    drawing += '\n';
  }
  return drawing;
}

std::string position_summary(const Position& position) {
  const Board board = position.board;
  const std::string state =
      board.is_over() ? "Game over, " + game_score(position)
                      : color_name(position.side) + (board.must_pass() ? " must pass" : " to move");
  return fmt::format("{}. Black (X) {}, White (O) {}", state, count(position.discs(Color::kBlack)),
                     count(position.discs(Color::kWhite)));
}

std::string game_score(const Position& finished) {
  const int margin = finished.for_black(finished.board.final_score());
  return margin == 0 ? "0" : fmt::format("{}+{}", margin > 0 ? 'B' : 'W', std::abs(margin));
}

}  // namespace outflank
